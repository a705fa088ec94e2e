// The members of <span>.

constexpr size_t dynamic_extent = size_t(-1);

// A size that takes no room if it is a constant.
template <size_t _Extent> struct __span_size {
    __GPURTC_CONSTEXPR __span_size(size_t) {}
    __GPURTC_CONSTEXPR size_t size() const noexcept { return _Extent; }
};
template <> struct __span_size<dynamic_extent> {
    size_t __items;
    __GPURTC_CONSTEXPR size_t size() const noexcept { return __items; }
};
template <class _Tp> struct __span_start {
    _Tp *__first;
};

// The size that a range has by its type, if any.
template <class _Range> struct __extent_of : integral_constant<size_t, dynamic_extent> {
};
template <class _Tp, size_t _Np> struct __extent_of<_Tp[_Np]> : integral_constant<size_t, _Np> {
};
template <class _Tp, size_t _Np> struct __extent_of<array<_Tp, _Np>> : __extent_of<_Tp[_Np]> {
};
template <class _Range> using __item_of =
    remove_pointer_t<decltype(std::data(declval<_Range &>()))>;

// The pointer comes first, as a host program lays it out.
template <class _Tp, size_t _Extent = dynamic_extent> class span : __span_start<_Tp>,
                                                                   __span_size<_Extent>
{
    typedef __span_size<_Extent> _Size;

  public:
    typedef _Tp element_type, *pointer, &reference, *iterator;
    typedef const _Tp *const_pointer, &const_reference;
    typedef remove_cv_t<_Tp> value_type;
    typedef size_t size_type;
    typedef ptrdiff_t difference_type;
    static constexpr size_t extent = _Extent;

    __GPURTC_CONSTEXPR span() noexcept : span(nullptr, 0) {}
    __GPURTC_CONSTEXPR span(_Tp *__at, size_t __many) : __span_start<_Tp>{__at}, _Size{__many} {}
    template <class _Up> __GPURTC_CONSTEXPR span(_Tp *__at, _Up *__end) : span(__at, __end - __at)
    {
    }
    template <
        class _Range, size_t _Np = __extent_of<remove_cvref_t<_Range>>::value,
        class = enable_if_t<is_convertible<__item_of<_Range> (*)[1], _Tp (*)[1]>::value &&
                            (_Np == _Extent || _Np == dynamic_extent || _Extent == dynamic_extent)>>
    __GPURTC_CONSTEXPR span(_Range &&__all) : span(std::data(__all), std::size(__all))
    {
    }

    using _Size::size;
    __GPURTC_CONSTEXPR size_t size_bytes() const noexcept { return size() * sizeof(_Tp); }
    __GPURTC_CONSTEXPR bool empty() const noexcept { return size() == 0; }
    __GPURTC_CONSTEXPR _Tp *data() const noexcept { return this->__first; }
    __GPURTC_CONSTEXPR _Tp *begin() const noexcept { return data(); }
    __GPURTC_CONSTEXPR _Tp *end() const noexcept { return data() + size(); }
    __GPURTC_CONSTEXPR reverse_iterator<_Tp *> rbegin() const noexcept
    {
        return reverse_iterator<_Tp *>(end());
    }
    __GPURTC_CONSTEXPR reverse_iterator<_Tp *> rend() const noexcept { return rbegin() + size(); }
    __GPURTC_CONSTEXPR _Tp &operator[](size_t __at) const { return data()[__at]; }
    __GPURTC_CONSTEXPR _Tp &front() const { return *begin(); }
    __GPURTC_CONSTEXPR _Tp &back() const { return end()[-1]; }

    __GPURTC_CONSTEXPR span<_Tp> first(size_t __many) const { return {begin(), __many}; }
    __GPURTC_CONSTEXPR span<_Tp> last(size_t __many) const { return {end() - __many, __many}; }
    __GPURTC_CONSTEXPR span<_Tp> subspan(size_t __at, size_t __many = dynamic_extent) const
    {
        return {begin() + __at, __many == dynamic_extent ? size() - __at : __many};
    }
    template <size_t _Np> __GPURTC_CONSTEXPR span<_Tp, _Np> first() const { return first(_Np); }
    template <size_t _Np> __GPURTC_CONSTEXPR span<_Tp, _Np> last() const { return last(_Np); }
    template <size_t _At, size_t _Np = dynamic_extent> __GPURTC_CONSTEXPR
        span<_Tp, _Np != dynamic_extent || _Extent == dynamic_extent ? _Np : _Extent - _At>
        subspan() const
    {
        return subspan(_At, _Np);
    }
};
template <class _Tp, size_t _Np> struct __extent_of<span<_Tp, _Np>>
    : integral_constant<size_t, _Np> {
};

#if __cplusplus >= 201703L
template <class _Tp, class _End> __GPURTC_GUIDE span(_Tp *, _End)->span<_Tp>;
template <class _Range>
__GPURTC_GUIDE span(_Range &&)->span<__item_of<_Range>, __extent_of<remove_cvref_t<_Range>>::value>;
#endif
