// From C++: handles in unique_ptr, errors as exceptions, and a template instantiated at run time.
#include <gpurtc/gpurtc.h>

#include <array>
#include <iostream>
#include <memory>
#include <stdexcept>

namespace
{

const char source[] = R"(
    template <typename T, int Step> __global__ void fill(T *out, T first) {
        out[threadIdx.x] = first + Step * threadIdx.x;
    }
)";

void check(gpurtc_status status)
{
    if (status != GPURTC_OK) throw std::runtime_error(gpurtc_last_error());
}

template <typename Descriptor> Descriptor defaults()
{
    Descriptor desc{};
    desc.struct_size = sizeof desc;
    return desc;
}

struct Release {
    void operator()(gpurtc_device *device) const
    {
        gpurtc_device_release(device);
    }
    void operator()(gpurtc_module *module) const
    {
        gpurtc_module_release(module);
    }
};

// For the functions whose last parameter receives a handle.
template <typename Handle, typename Function, typename... Arguments>
std::unique_ptr<Handle, Release> make(Function function, Arguments... arguments)
{
    Handle *handle = nullptr;
    check(function(arguments..., &handle));
    return std::unique_ptr<Handle, Release>(handle);
}

template <typename... Values>
void launch(gpurtc_kernel *kernel, uint32_t blocks, uint32_t threads, const Values &...values)
{
    const gpurtc_arg args[] = {GPURTC_ARG(values)...};
    auto desc = defaults<gpurtc_launch_desc>();
    desc.grid[0] = blocks;
    desc.block[0] = threads;
    desc.args = args;
    desc.arg_count = sizeof...(values);
    check(gpurtc_launch(kernel, &desc));
}

} // namespace

int main()
try {
    const char *name = "fill<double, 10>";
    auto code = defaults<gpurtc_compile_desc>();
    code.source = source;
    code.name_expressions = &name;
    code.name_expression_count = 1;

    auto device = make<gpurtc_device>(gpurtc_device_open, nullptr);
    auto module = make<gpurtc_module>(gpurtc_module_build, device.get(), &code);
    gpurtc_kernel *kernel = nullptr;
    check(gpurtc_module_kernel(module.get(), name, &kernel));

    std::array<double, 8> numbers{};
    void *out = nullptr;
    check(gpurtc_alloc(device.get(), sizeof numbers, &out));
    launch(kernel, 1, numbers.size(), out, 0.5);
    check(gpurtc_download(device.get(), numbers.data(), out, sizeof numbers, nullptr));
    check(gpurtc_free(device.get(), out));

    std::cout << name << " ended with " << numbers.back() << '\n';
    return numbers.back() != 70.5;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
