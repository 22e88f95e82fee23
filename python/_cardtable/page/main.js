// Opens the lobby or a table. A link's secret is in its fragment, which a browser never sends to a server or a log.

import { complain, link } from "./calls.js";
import { lobby } from "./lobby.js";
import { watch } from "./table.js";
import { loadWords } from "./words.js";

addEventListener("hashchange", () => location.reload());
await loadWords();
(link.has("seat") ? watch() : lobby()).catch(complain);
