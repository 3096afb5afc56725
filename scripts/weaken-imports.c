/* weaken-imports FILE: marks every symbol that a shared library imports as weak, in place.

   GCC binds all of a plugin's symbols before it calls the plugin, so one built for another version
   would fail with "undefined symbol" instead of saying what is wrong.  GNU ld has no option for
   this, and objcopy leaves the dynamic symbol table alone. */
#define _POSIX_C_SOURCE 200809L

#include <err.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

typedef ElfW(Ehdr) file_header;
typedef ElfW(Shdr) section_header;
typedef ElfW(Sym) symbol;

static void weaken(symbol *symbols, size_t count)
{
    /* The two ELF classes pack st_info alike. */
    for (symbol *s = symbols; s < symbols + count; s++)
        if (s->st_shndx == SHN_UNDEF && ELF64_ST_BIND(s->st_info) == STB_GLOBAL)
            s->st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(s->st_info));
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(EXIT_FAILURE, "usage: weaken-imports FILE");
    struct stat status;
    int file = open(argv[1], O_RDWR);
    if (file < 0 || fstat(file, &status))
        err(EXIT_FAILURE, "%s", argv[1]);
    size_t size = (size_t)status.st_size;
    char *image = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (image == MAP_FAILED)
        err(EXIT_FAILURE, "%s", argv[1]);

    const file_header *header = (const file_header *)image;
    if (size < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_shentsize != sizeof(section_header))
        errx(EXIT_FAILURE, "%s is not an ELF file for this machine", argv[1]);
    const section_header *sections = (const section_header *)(image + header->e_shoff);
    for (const section_header *s = sections; s < sections + header->e_shnum; s++)
        if (s->sh_type == SHT_DYNSYM)
            weaken((symbol *)(image + s->sh_offset), s->sh_size / sizeof(symbol));
    return EXIT_SUCCESS;
}
