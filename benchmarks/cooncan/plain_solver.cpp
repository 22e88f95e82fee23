// The baseline for `solve`: standard two-seat Conquian with all cards known, by plain alpha-beta and a
// transposition table. It is a yardstick, not a model: its table trusts a 64-bit hash.
//
// In: a deal a line, as 40 card indexes: seat 0's ten, seat 1's ten, then the stock in drawing order.
// Out: a line a deal: the value for seat 0, the nodes searched and the seconds of CPU time taken.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <vector>

using Cards = uint64_t;  // a suit in the low ten bits of each 16

const Cards ACES = 0x0001000100010001ULL, DECK = ACES * 1023;
const int STOCK_SIZE = 20;

inline Cards lowest(Cards cards) { return cards & -cards; }
inline Cards rotated(Cards cards, int suits) { return cards >> 16 * suits | cards << (64 - 16 * suits); }
inline Cards rank_of_lowest(Cards cards) { return ACES << (__builtin_ctzll(cards) & 15); }

inline Cards in_runs(Cards cards) {
    Cards starts = cards & cards >> 1 & cards >> 2;
    return starts | starts << 1 | starts << 2;
}

inline Cards in_sets(Cards a) {
    Cards b = rotated(a, 1), c = rotated(a, 2), d = rotated(a, 3);
    return a & ((b & (c | d)) | (c & d));
}

bool is_melded(Cards cards) {
    Cards loose = cards & ~in_runs(cards);
    if (!loose) return true;
    if (loose & ~in_sets(cards)) return false;
    Cards peers = cards & rank_of_lowest(loose);
    if (is_melded(cards ^ peers)) return true;
    if (__builtin_popcountll(peers) == 4)
        for (Cards spares = peers & ~loose; spares; spares &= spares - 1)
            if (is_melded(cards ^ peers ^ lowest(spares))) return true;
    return false;
}

struct Layout {
    Cards table, fits;
};

// The ways to lay `must` from `held` that no other beats on both cards laid and `live` cards that fit.
class Layouts {
  public:
    Layouts(Cards held, Cards must, Cards live) : must(must), live(live) {
        add_all(held, 0, 0);
        for (int i = 0; i < found; i++)
            if (!is_beaten(i)) best[kept++] = all[i];
    }
    const Layout *begin() const { return best; }
    const Layout *end() const { return best + kept; }

  private:
    void add_all(Cards left, Cards table, Cards fits) {
        Cards usable = in_runs(left) | in_sets(left);
        if (must & left & ~usable) return;
        left &= usable;
        if (!left) {
            all[found++] = {table, fits & live};
            return;
        }
        Cards card = lowest(left), rank = rank_of_lowest(card), peers = left & rank;
        if (!(must & card)) add_all(left ^ card, table, fits);
        for (Cards run = card * 7; (left & run) == run; run |= run << 1)
            add_all(left ^ run, table | run, fits | ((run << 1 | run >> 1) & ~run & DECK));
        int count = __builtin_popcountll(peers);
        if (count >= 3) add_all(left ^ peers, table | peers, fits | (rank ^ peers));
        if (count == 4)
            for (Cards spares = peers ^ card; spares; spares &= spares - 1) {
                Cards set = peers ^ lowest(spares);
                add_all(left ^ set, table | set, fits | (rank ^ set));
            }
    }

    bool is_beaten(int i) const {
        for (int j = 0; j < found; j++)
            if (j != i && !(all[j].table & ~all[i].table) && !(all[j].fits & ~all[i].fits) &&
                (j < i || all[j].table != all[i].table || all[j].fits != all[i].fits))
                return true;
        return false;
    }

    Cards must, live;
    int found = 0, kept = 0;
    Layout all[512], best[512];
};

struct Side {
    Cards held, table, fits;
    Cards hand() const { return held ^ table; }
};

struct Entry {
    uint64_t key;
    int8_t low, high;
};

enum Phase { OFFERED, DRAWN, FORCED };

Cards stock[STOCK_SIZE], coming[STOCK_SIZE + 1];
uint64_t nodes, salt;  // a new salt for each deal saves clearing the table
std::vector<Entry> entries(1 << 20);

inline uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL;
    return hash ^ hash >> 29;
}

int search(Side me, Side other, Cards up, Phase phase, int next, int alpha, int beta);

int best_value(Side me, Side other, Cards up, Phase phase, int next, int alpha, int beta) {
    int best = -1;
    auto cuts = [&](int value) {
        best = std::max(best, value);
        alpha = std::max(alpha, value);
        return alpha >= beta;
    };
    auto gives = [&](Side after, Cards card, Phase how) {
        return cuts(-search(other, after, card, how, next, -beta, -alpha));
    };
    Cards held = me.held | up, live = coming[next] | other.hand(), must = me.table | up;
    if (up & (in_runs(held) | in_sets(held))) {
        Cards hand = held & ~must;
        Cards near = held << 1 | held >> 1 | rotated(held, 1) | rotated(held, 2) | rotated(held, 3);
        for (Cards group : {hand & ~near, hand & near})
            for (; group; group &= group - 1) {
                Cards discard = lowest(group);
                for (Layout layout : Layouts(held ^ discard, must, live | discard)) {
                    Side after{held ^ discard, layout.table, layout.fits};
                    if (phase != FORCED && (other.fits & discard) && gives(after, discard, FORCED)) return best;
                    if (gives(after, discard, OFFERED)) return best;
                }
            }
    }
    if (phase == OFFERED) {
        if ((other.fits & up) && gives(me, up, FORCED)) return best;
        cuts(next == STOCK_SIZE ? 0 : search(me, other, stock[next], DRAWN, next + 1, alpha, beta));
    } else if (phase == DRAWN) {
        for (Layout layout : Layouts(me.held, me.table, live | up))
            if (gives({me.held, layout.table, layout.fits}, up, OFFERED)) return best;
    }
    return best;
}

int search(Side me, Side other, Cards up, Phase phase, int next, int alpha, int beta) {
    nodes++;
    if (is_melded(me.held | up)) return 1;
    Cards in_play = coming[next] | up | me.hand() | other.hand();
    uint64_t key = salt;
    for (uint64_t word : {me.held, me.table, me.fits & in_play, other.held, other.table, other.fits & in_play, up,
                          uint64_t(next * 4 + phase)})
        key = mix(key, word);
    Entry entry = entries[key >> 44];
    if (entry.key != key) entry = {key, -1, 1};
    if (entry.low >= beta || entry.low == entry.high) return entry.low;
    if (entry.high <= alpha) return entry.high;
    int best = best_value(me, other, up, phase, next, alpha, beta);
    if (best > alpha) entry.low = std::max<int>(entry.low, best);
    if (best < beta) entry.high = std::min<int>(entry.high, best);
    entries[key >> 44] = entry;
    return best;
}

int main() {
    for (;;) {
        Cards hands[2] = {0, 0};
        for (int place = 0, index; place < 40; place++) {
            if (scanf("%d", &index) != 1) return 0;
            Cards card = 1ULL << (index / 10 * 16 + index % 10);
            if (place < 20) hands[place / 10] |= card;
            else stock[place - 20] = card;
        }
        for (int place = STOCK_SIZE - 1; place >= 0; place--) coming[place] = coming[place + 1] | stock[place];
        salt = mix(salt, 12345);
        nodes = 0;
        clock_t started = clock();
        int value = search({hands[0], 0, 0}, {hands[1], 0, 0}, stock[0], DRAWN, 1, -1, 1);
        printf("%d %llu %.6f\n", value, (unsigned long long)nodes, double(clock() - started) / CLOCKS_PER_SEC);
    }
}
