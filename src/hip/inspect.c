#include "hip/inspect.h"

#include "common/elf.h"
#include "common/error.h"
#include "hip/msgpack.h"
#include "hip/target.h"

static grt_pack_item grt_field(grt_reader map, const char *key)
{
    grt_reader value = grt_pack_find(map, key);
    return grt_pack_read(&value);
}

static void grt_read_amd_kernel(grt_reader kernel, grt_contents *contents)
{
    grt_span name = grt_field(kernel, ".name").text;
    if (grt_span_starts(name, "amdgcn.")) return; /* runs the constructors of globals */
    grt_signature *signature = grt_contents_add_kernel(contents, name);
    grt_reader argument = grt_pack_find(kernel, ".args");
    for (uint64_t left = grt_pack_read(&argument).length;
         signature && left > 0 && !argument.damaged; left--) {
        if (!grt_span_starts(grt_field(argument, ".value_kind").text, "hidden_"))
            grt_signature_add(signature, (size_t)grt_field(argument, ".size").number);
        grt_pack_skip(&argument);
    }
}

static bool grt_read_metadata(grt_span bytes, grt_contents *contents)
{
    grt_reader metadata = {.rest = bytes}, kernel = grt_pack_find(metadata, "amdhsa.kernels");
    grt_span target = grt_field(metadata, "amdhsa.target").text;
    if (grt_span_take(&target, GRT_AMD_TRIPLE) && !contents->target.size)
        grt_buf_add_span(&contents->target, target);
    for (uint64_t left = grt_pack_read(&kernel).length; left > 0 && !kernel.damaged; left--) {
        grt_read_amd_kernel(kernel, contents);
        grt_pack_skip(&kernel);
    }
    return !kernel.damaged;
}

static bool grt_read_notes(grt_span notes, grt_contents *contents)
{
    enum { HEAD_SIZE = 12, METADATA = 32 };
    for (grt_reader reader = {.rest = notes}; reader.rest.size >= HEAD_SIZE;) {
        const char *head = grt_get_raw(&reader, HEAD_SIZE).data;
        grt_get_raw(&reader, (grt_little_endian(head, 4) + 3) / 4 * 4); /* the owner's name */
        grt_span body = grt_get_raw(&reader, (grt_little_endian(head + 4, 4) + 3) / 4 * 4);
        if (reader.damaged ||
            (grt_little_endian(head + 8, 4) == METADATA && !grt_read_metadata(body, contents)))
            return false;
    }
    return true;
}

static bool grt_is_users_amd_global(grt_elf_symbol symbol)
{
    return symbol.section && symbol.type == GRT_ELF_OBJECT && !grt_ends_with(symbol.name, ".kd") &&
           !grt_starts_with(symbol.name, "__gpurtc_") && !grt_starts_with(symbol.name, "__hip_");
}

gpurtc_status grt_code_object_inspect(grt_span code, grt_contents *contents)
{
    grt_elf elf;
    bool whole = grt_elf_open(code, &elf);
    for (size_t i = 0; whole && i < elf.section_count; i++) {
        grt_elf_section section = grt_elf_section_at(&elf, i);
        if (section.type == GRT_ELF_NOTES) whole = grt_read_notes(section.bytes, contents);
    }
    if (!whole) return grt_fail(GPURTC_E_FORMAT, "the AMD code object is damaged or cut short");

    grt_elf_symbols symbols = grt_elf_symbol_table(&elf, GRT_ELF_DYNAMIC_SYMBOLS);
    for (size_t i = 0; i < symbols.count; i++) {
        grt_elf_symbol symbol = grt_elf_symbol_at(&symbols, i);
        if (grt_is_users_amd_global(symbol)) grt_strings_add(&contents->globals, symbol.name);
        if (!symbol.section && !symbol.weak && *symbol.name)
            grt_strings_add(&contents->undefined, symbol.name);
    }
    return grt_memory_status();
}
