// assert is built in; NDEBUG may be defined after that was.

#ifdef NDEBUG
#undef assert
#define assert(...) ((void)0)
#elif !defined(assert)
#define assert(...) ((__VA_ARGS__) ? (void)0 : __builtin_trap())
#endif
