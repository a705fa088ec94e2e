// Results that C++ leaves open, as NVIDIA gives them for scalars at run time. `out` gets how many
// checks ran, how many failed, and the line of the first that did.
typedef __int128 i128;
typedef unsigned __int128 u128;
template <class T> struct Two {
    typedef T type __attribute__((vector_size(2 * sizeof(T))));
};
template <class T> using two = typename Two<T>::type;

__device__ void check(int *out, bool holds, int line)
{
    out[0]++;
    if (!holds && !out[1]++) out[2] = line;
}
#define CHECK(...) check(out, __VA_ARGS__, __LINE__)

template <class T> __device__ T unknown(T value)
{
    volatile T cell = value;
    return cell;
}
template <class T> __device__ two<T> pair(T a, T b) { return two<T>{unknown(a), unknown(b)}; }
template <class V> __device__ bool are(V v, long long a, long long b)
{
    return unknown(v[0]) == a && unknown(v[1]) == b;
}
template <class T> __device__ T shifted(T value, int count) { return value << count; }
template <class T> __device__ T divided(T a, T b) { return a / b; }

__device__ void vectors(int *out)
{
    const int lowest = -2147483647 - 1;
    const float nan = __int_as_float(0x7fc00000);
    CHECK(are(pair(1, 1) << pair(3, 33), 8, 0));
    CHECK(are(pair(-8, 8) >> pair(32, -1), -1, 0));
    CHECK(are(pair(8u, 8u) >> pair(1u, 257u), 4, 0));
    CHECK(are(pair(1ll, 1ll) << pair(64ll, (1ll << 32) + 3), 0, 8));
    CHECK(are(pair(1, 1) << two<int>{3, 33}, 8, 0));
    CHECK(are(pair(7, lowest) / pair(0, -1), -1, lowest));
    CHECK(are(pair(7, lowest) % pair(0, -1), -1, 0));
    CHECK(are(pair(7u, 7u) / pair(0u, 2u), 0xffffffff, 3));
    CHECK(are(pair<short>(7, -9) / pair<short>(0, 2), -1, -4));
    CHECK(are(pair(-7ll, 7ll) / pair(0ll, 0ll), -1, 0xffffffff));
    CHECK(are(__builtin_convertvector(pair(3e9f, nan), two<int>), 2147483647, 0));
    CHECK(are(__builtin_convertvector(pair(-1.0, 5e9), two<unsigned>), 0, 0xffffffff));
    CHECK(are(__builtin_convertvector(pair(300.f, -1.f), two<unsigned char>), 44, 0));
}

__device__ void wide_integers(int *out)
{
    const u128 top = u128(1) << 127;
    CHECK(unknown(u128(1)) << unknown(127) == top);
    CHECK(unknown(u128(1)) << unknown(128) == 0);
    CHECK(unknown(top) >> unknown(-1) == 0);
    CHECK(unknown(i128(top)) >> unknown(200) == -1);
    CHECK(unknown(u128(1)) << unknown((1ll << 32) + 3) == 8);
    CHECK(unknown(i128(7)) / unknown(i128(0)) == -1);
    CHECK(unknown(u128(7)) % unknown(u128(0)) == ~u128(0));
    CHECK(unknown(i128(top)) / unknown(i128(-1)) == i128(top));
    CHECK(unknown(i128(top)) % unknown(i128(-1)) == 0);
    CHECK(i128(unknown(1e300)) == i128(top - 1));
    CHECK(i128(unknown(-1e300)) == i128(top));
    CHECK(i128(unknown(-2.5f)) == -2);
    CHECK(u128(unknown(1.5 * double(top))) == top + top / 2);
    CHECK(u128(unknown(1e300)) == ~u128(0));
    CHECK(u128(unknown(-1.f)) == 0);
    CHECK(u128(unknown(__int_as_float(0x7fc00000))) == top);
}

// Where NVIDIA's optimiser gives no answer for a constant, this is the one that -G gives.
__device__ void constants(int *out)
{
    CHECK(shifted(1, 32) == 0);
    CHECK(shifted(1ull, 64) == 0);
    CHECK(shifted(u128(1), 128) == 0);
    CHECK(divided(-7, 0) == -1);
    CHECK(divided(-2147483647 - 1, -1) == -2147483647 - 1);
    CHECK(int(3e9f) == 2147483647);
    CHECK(unsigned(-1.0) == 0);
    CHECK((unsigned char)300.f == 44);
    CHECK(short(3e9f) == -1);
    CHECK((long long)-1e30 == -9223372036854775807 - 1);
    CHECK(unsigned(__longlong_as_double(0x7ff8000000000000)) == 0x80000000);
}

extern "C" __global__ void k(int *out, int *)
{
    vectors(out);
    wide_integers(out);
    constants(out);
}
