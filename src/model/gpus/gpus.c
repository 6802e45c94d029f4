#include "model/gpus/gpus.h"

#include <limits.h>

#define STILL LONG_MAX

/* In order. From NVIDIA's release notes, and `nvcc --list-gpu-arch`. */
static const struct gpu {
    unsigned number;
    unsigned renamed; /* its number from then on */
    const char *generation;
    long dropped; /* the first toolkit that refuses the number */
} table[] = {
    {10, 0, "Tesla", 7000},       {11, 0, "Tesla", 7000},       {12, 0, "Tesla", 7000},
    {13, 0, "Tesla", 7000},       {20, 0, "Fermi", 9000},       {21, 0, "Fermi", 9000},
    {30, 0, "Kepler", 11000},     {32, 0, "Kepler", 11000},     {35, 0, "Kepler", 12000},
    {37, 0, "Kepler", 12000},     {50, 0, "Maxwell", 13000},    {52, 0, "Maxwell", 13000},
    {53, 0, "Maxwell", 13000},    {60, 0, "Pascal", 13000},     {61, 0, "Pascal", 13000},
    {62, 0, "Pascal", 13000},     {70, 0, "Volta", 13000},      {72, 0, "Volta", 13000},
    {75, 0, "Turing", STILL},     {80, 0, "Ampere", STILL},     {86, 0, "Ampere", STILL},
    {87, 0, "Ampere", STILL},     {88, 0, "Ampere", STILL},     {89, 0, "Ada", STILL},
    {90, 0, "Hopper", STILL},     {100, 0, "Blackwell", STILL}, {101, 110, "Thor", 13000},
    {103, 0, "Blackwell", STILL}, {110, 0, "Thor", STILL},      {120, 0, "Blackwell", STILL},
    {121, 0, "Blackwell", STILL}, {UINT_MAX, 0, "", STILL},
};

static const LIST(const struct gpu) known_gpus = {table, COUNT(table), 0};

static gpu_set only(const struct gpu *gpu)
{
    return (gpu_set)1 << (gpu - table);
}

/* One that the table lacks is still to come. */
static const struct gpu *find(unsigned number)
{
    const struct gpu *gpu = table;

    while (gpu->number != number && gpu->number != UINT_MAX)
        gpu++;
    return gpu;
}

gpu_set gpu_numbered(unsigned number)
{
    return find(number)->number == number ? only(find(number)) : 0;
}

bool toolkit_refuses(long toolkit, unsigned number)
{
    return toolkit >= find(number)->dropped;
}

gpu_set gpus_of_toolkit(long toolkit)
{
    gpu_set set = 0;

    EACH (gpu, known_gpus)
        set |= toolkit < gpu->dropped ? only(gpu) : 0;
    return set;
}

unsigned renamed_in(long toolkit, unsigned number)
{
    return toolkit_refuses(toolkit, number) ? find(number)->renamed : 0;
}

unsigned successor_in(long toolkit, unsigned number)
{
    const struct gpu *gpu = find(number);

    if (!toolkit_refuses(toolkit, number) || gpu->renamed)
        return toolkit_refuses(toolkit, number) ? gpu->renamed : number;
    while (toolkit >= gpu->dropped)
        gpu++;
    return gpu->number;
}

/* A binary runs on later GPUs of its major version, and PTX on all later ones. Code for 90a runs on
 * that GPU alone, and code for 100f stays in its major version, even as PTX. */
static bool runs_on(struct code code, unsigned gpu)
{
    if (code.variant == 'a' || gpu < code.number)
        return code.kinds && gpu == code.number;
    return (code.kinds && gpu / 10 == code.number / 10) ||
           (code.kinds & (CODE_PTX | CODE_LTO) && code.variant != 'f');
}

gpu_set gpus_running(struct code code)
{
    gpu_set set = 0;

    EACH (gpu, known_gpus)
        set |= runs_on(code, gpu->number) ? only(gpu) : 0;
    return set;
}

gpu_set gpus_lost(struct code code, long older, long newer)
{
    gpu_set lost = 0;

    if (toolkit_refuses(older, code.number))
        return 0;
    EACH (gpu, known_gpus)
        if (runs_on(code, gpu->number) && older < gpu->dropped && newer >= gpu->dropped &&
            (!gpu->renamed || gpu->number == code.number))
            lost |= only(gpu);
    return lost;
}

const char *generation_of(unsigned number)
{
    return find(number)->generation;
}

unsigned generation_named(struct str name)
{
    EACH (gpu, known_gpus)
        if (name.len && str_is(name, gpu->generation))
            return gpu->number;
    return 0;
}

const char *generations_text(struct arena *arena, gpu_set gpus)
{
    strings names = {0};

    EACH (gpu, known_gpus)
        if (gpus & only(gpu) && *gpu->generation)
            strings_add_new(arena, &names, gpu->generation);
    if (names.count < 2)
        return strings_join(arena, &names, "");
    const char *last = names.items[--names.count];
    return format(arena, "%s and %s", strings_join(arena, &names, ", "), last);
}

static bool is_letter(char c)
{
    return is_word(c) && !is_digit(c) && c != '_';
}

/* The GPU whose product name, such as K80, the text starts with. Its digits are no architecture. */
static gpu_set product_at(struct str text, size_t *length)
{
    static const struct {
        const char *name;
        unsigned number;
    } products[] = {{"k20", 35},  {"k40", 35},  {"k80", 37},  {"m40", 52},
                    {"m60", 52},  {"p40", 61},  {"p100", 60}, {"v100", 70},
                    {"a100", 80}, {"h100", 90}, {"h200", 90}, {"b200", 100}};

    for (*length = 1; *length < text.len && is_digit(text.ptr[*length]);)
        ++*length;
    for (size_t i = 0; i < COUNT(products); i++)
        if (str_eq_nocase(str_slice(text, 0, *length), str_of(products[i].name)))
            return gpu_numbered(products[i].number);
    return 0;
}

gpu_set gpus_mentioned(struct str text)
{
    gpu_set set = 0;

    for (size_t at = 0, end; at < text.len; at = MAX(end, at + 1)) {
        unsigned number = 0;
        size_t length;
        const gpu_set product = product_at(str_from(text, at), &length);

        if (product) {
            set |= product;
            end = at + length;
            continue;
        }
        for (end = at; end < text.len && is_letter(text.ptr[end]);)
            end++;
        if (end > at) {
            EACH (gpu, known_gpus)
                set |= str_eq_nocase(str_slice(text, at, end), str_of(gpu->generation)) ? only(gpu)
                                                                                        : 0;
            continue;
        }
        for (; end < text.len && (is_digit(text.ptr[end]) || (end > at && text.ptr[end] == '.'));
             end++)
            if (text.ptr[end] != '.')
                number = MIN(number, 1000) * 10 + (unsigned)(text.ptr[end] - '0');
        set |= gpu_numbered(number);
    }
    return set;
}

unsigned oldest_gpu(gpu_set gpus)
{
    return gpus ? table[__builtin_ctzll(gpus)].number : 0;
}
