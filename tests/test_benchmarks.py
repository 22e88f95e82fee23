from benchmarks.harness import Figure, Ratio, repeated, typical


def test_several_runs_give_the_median_ratio_with_its_own_times():
    runs = [Ratio("work", ours, "peer", peer) for ours, peer in ((1, 9), (4, 8), (2, 10), (1, 7))]
    assert typical(runs) == Ratio("work", 2, "peer", 10, reach=(2, 9))
    assert typical(runs[:1]) == runs[0]
    assert typical([Figure("size", "1 KB"), Figure("size", "2 KB")]).value == "1 KB"


def test_only_a_section_with_a_ratio_is_repeated():
    sizes, peers = iter(["1 KB", "2 KB", "3 KB"]), iter([9, 2, 5, 7])
    assert repeated(lambda: [Figure("size", next(sizes))], 3) == [Figure("size", "1 KB")]
    assert list(sizes) == ["2 KB", "3 KB"]
    assert repeated(lambda: [Ratio("work", 1, "peer", next(peers))], 3) == [Ratio("work", 1, "peer", 5, reach=(2, 9))]
    assert list(peers) == [7]
