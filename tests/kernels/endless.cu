// Keeps clang busy for hours, in little memory: 2^26 assertions of 10^5 steps each.
constexpr bool slow(int seed)
{
    for (int step = 0; step < 100000; step++) seed = seed * 3 % 1009;
    return seed >= 0;
}

template <int Depth, int Path> struct Tree : Tree<Depth - 1, 2 * Path>, Tree<Depth - 1, 2 * Path + 1> {};
template <int Path> struct Tree<0, Path> { static_assert(slow(Path % 1009), ""); };
template struct Tree<26, 0>;
