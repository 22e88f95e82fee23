// Opens the lobby or a table. A link's secret is in its fragment, which a browser never sends to a server or a log.

import { complain, link } from "./calls.js";
import { lobby } from "./lobby.js";
import { watch } from "./table.js";
import { loadWords } from "./words.js";

addEventListener("hashchange", () => location.reload());
// Only someone who moves about by keyboard has the focus put on the table for them, where it could pass for advice.
addEventListener("keydown", ({ key }) => key === "Tab" && (sessionStorage.keyboard = "yes"));
addEventListener("pointerdown", () => delete sessionStorage.keyboard);
await loadWords();
(link.has("seat") ? watch() : lobby()).catch(complain);
