/* The only program of the test machine.  It puts the kernel to work, sets off the planted faults,
   and says on the console how each step went. */
#define _GNU_SOURCE

#include "bench/kernel/planted.h"

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/reboot.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { PAGE = 4096, PAGES = 600, FILES = 200, CHILDREN = 20 };

/* Splits and merges many mappings. */
static bool use_memory(void)
{
    size_t size = (size_t)PAGES * PAGE;
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    bool is_right = memory != MAP_FAILED;
    for (size_t page = 0; is_right && page < PAGES; page++) {
        memory[page * PAGE] = (char)page;
        is_right = page % 3 || mprotect(memory + page * PAGE, PAGE, PROT_READ) == 0;
    }
    is_right = is_right && mprotect(memory, size, PROT_READ) == 0;
    for (size_t page = 0; is_right && page < PAGES; page++)
        is_right = memory[page * PAGE] == (char)page && munmap(memory + page * PAGE, PAGE) == 0;
    return is_right;
}

static bool use_files(void)
{
    bool is_right = mkdir("/files", S_IRWXU) == 0 && chdir("/files") == 0;
    for (int number = 0; is_right && number < FILES; number++) {
        char name[16] = "", copy[sizeof name];
        snprintf(name, sizeof name, "%d", number);
        off_t place = (off_t)number * number * PAGE;
        int file = open(name, O_CREAT | O_RDWR, S_IRWXU);
        is_right = pwrite(file, name, sizeof name, place) == sizeof name &&
                   pread(file, copy, sizeof copy, place) == sizeof copy &&
                   memcmp(name, copy, sizeof name) == 0 && (number % 2 || unlink(name) == 0);
    }
    return is_right;
}

/* Each child sleeps, sends a byte, and dies of a signal. */
static bool use_processes(void)
{
    int ends[2];
    bool is_right = pipe(ends) == 0;
    for (int number = 0; is_right && number < CHILDREN; number++) {
        char byte = (char)number;
        pid_t child = fork();
        if (child == 0) {
            usleep(1000 * number);
            if (write(ends[1], &byte, 1) == 1)
                pause();
            _exit(1);
        }
        int status = 0;
        is_right = child > 0 && read(ends[0], &byte, 1) == 1 && byte == number &&
                   kill(child, SIGTERM) == 0 && wait(&status) == child &&
                   WTERMSIG(status) == SIGTERM;
    }
    return is_right;
}

/* The kernel kills a process on whose behalf it has trapped. */
static int status_of_ioctl(int command, long argument)
{
    int status = 0;
    if (fork() == 0)
        _exit(ioctl(open("/dev/planted", O_RDONLY), command, argument) != 0);
    wait(&status);
    return status;
}

static bool set_off_faults(void)
{
    bool is_right = true;
    for (int command = PLANTED_INDEX; is_right && command < PLANTED_END; command++)
        is_right = status_of_ioctl(command, PLANTED_LIMIT - 1) == 0 &&
                   WTERMSIG(status_of_ioctl(command, PLANTED_LIMIT)) == SIGSEGV;
    return is_right;
}

static void say(const char *step, bool is_right)
{
    printf("init: %s %s\n", step, is_right ? "passed" : "failed");
    fflush(stdout);
    tcdrain(STDOUT_FILENO);
}

int main(void)
{
    say("memory", use_memory());
    say("files", use_files());
    say("processes", use_processes());
    say("faults", set_off_faults());
    return reboot(RB_AUTOBOOT);
}
