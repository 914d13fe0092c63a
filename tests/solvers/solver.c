/* A right solver for both puzzles that can be told to misbehave: solver PUZZLE [FAULT [ARG]].
 *
 * Most faults wait for a 3x3 board whose answer is 4, or a state that needs 5 switches. */
#define _DEFAULT_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char *fault = "", *arg = "0";
static char grid[4][8], kept[4][8];
static int size;

static int is(const char *name) { return fault[0] == name[0] && strcmp(fault, name) == 0; }

static int is_free(int row, int column) {
    for (int r = row; r >= 0 && grid[r][column] != 'X'; r--)
        if (grid[r][column] == 'O') return 0;
    for (int c = column; c >= 0 && grid[row][c] != 'X'; c--)
        if (grid[row][c] == 'O') return 0;
    return grid[row][column] == '.';
}

static int most_from(int cell) {
    if (cell == size * size) return 0;
    int row = cell / size, column = cell % size, best = most_from(cell + 1);
    if (is_free(row, column)) {
        grid[row][column] = 'O';
        int with = 1 + most_from(cell + 1);
        grid[row][column] = '.';
        if (with > best) best = with;
    }
    return best;
}

static int read_rows(void) {
    for (int row = 0; row < size; row++)
        if (scanf("%7s", grid[row]) != 1) return 0;
    return 1;
}

static void hang(void) {
    for (;;) pause();
}

static void log_pid(pid_t pid) {
    FILE *log = fopen(arg, "a");
    fprintf(log, "%d\n", (int)pid);
    fclose(log);
}

/* Leaves a child that holds our pipes, and appends its process id to the file ARG. */
static void leave_child(int escapes) {
    pid_t child = fork();
    if (child == 0) {
        if (escapes) setsid();
        alarm(60);
        hang();
    }
    while (escapes && getsid(child) != child) usleep(100);
    log_pid(child);
}

static void misbehave(void) {
    if (is("crash")) {
        fputs("dying \033[2J<&>\n", stderr);
        raise(SIGSEGV);
    }
    if (is("abort")) abort();
    if (is("exit")) exit(7);
    if (is("hang")) hang();
    if (is("hang-closed")) close(1), close(2), hang();
    if (is("hang-with-children")) leave_child(0), leave_child(1), hang();
    if (is("pause")) usleep(atoi(arg) * 1000);
    if (is("work")) while (clock() < atoi(arg) * (CLOCKS_PER_SEC / 1000)) {}
    if (is("wait-for-go")) for (log_pid(getpid()); access("go", F_OK) != 0;) usleep(1000);
    if (is("chatter")) printf("\033[31m\"debug\"\xff\n");
    while (is("flood")) puts("1");
    while (is("flood-stderr")) fputs("noise noise noise noise noise noise\n", stderr);
    if (is("memory") || is("memory-and-hang")) {
        volatile char *block = malloc(100 << 20);
        for (int at = 0; at < 100 << 20; at += 4096) block[at] = 1;
        if (is("memory-and-hang")) hang();
        free((void *)block);
    }
}

static void firenet(void) {
    int boards = 0, best = 0, saw_five = 0;
    memset(kept, 'X', sizeof kept);
    memset(grid, 'X', sizeof grid);
    while (scanf("%d", &size) == 1 ? size != 0 : is("needs-zero")) {
        if (!read_rows() && !is("needs-zero")) exit(1);
        for (int row = 0; is("corner") && row < size; row++) grid[row][size] = kept[row][size];
        if (is("corner")) memcpy(kept, grid, sizeof grid), size = 4;
        int answer = most_from(0), is_target = size == 3 && answer == 4;
        boards++;
        if (is_target) misbehave();
        if (is("slow")) usleep(atoi(arg) * 1000);
        if (is("array") && boards > 500) raise(SIGSEGV);
        if (is("hang-later") && boards > 1) hang();
        if (is("stale") && best > answer) answer = best;
        if (is("poisoned") && saw_five && size == 4 && answer == 5) answer++;
        if (is("zero")) answer = 0;
        if (is_target) answer += is("high") - is("low");
        if (is_target && is("high-once") && mkdir(arg, 0700) == 0) answer++;
        best = answer;
        saw_five |= size == 3 && answer == 5;
        if (!(is_target && is("skip"))) printf(is("crlf") ? " %d \r\n" : "%d\n", answer);
    }
}

static void fridge(void) {
    size = 4;
    while (read_rows()) {
        int switches[18], count = 0;
        for (int cell = 0; cell < 16; cell++) {
            int row = cell / 4, column = cell % 4, odd = grid[row][column] == '+';
            for (int n = 0; n < 4; n++) odd ^= (grid[row][n] == '+') ^ (grid[n][column] == '+');
            if (odd) switches[count++] = cell;
        }
        if (count == 0 && is("wrong-when-open")) exit(1);
        if (count == 5) misbehave();
        if (count == 5 && is("misplaced")) switches[0] ^= 15;
        if (count == 5 && is("wasteful")) switches[5] = switches[6] = 0, count = 7;
        if (count == 16 && is("depth-15")) count = 0;
        printf("%d\n", count);
        for (int n = 0; n < count; n++) {
            int cell = switches[is("reversed") ? count - 1 - n : n];
            printf("%d %d\n", cell / 4 + !is("from-zero"), cell % 4 + !is("from-zero"));
        }
        if (is("one-state")) return;
    }
}

int main(int argc, char **argv) {
    if (argc > 2) fault = argv[2];
    if (argc > 3) arg = argv[3];
    if (is("heed")) { /* runs a command, even where our own parent ignores its signals */
        signal(SIGINT, SIG_DFL), signal(SIGTERM, SIG_DFL), signal(SIGTSTP, SIG_DFL);
        return execv(arg, argv + 3);
    }
    if (is("deaf")) return 0;
    if (is("deaf-and-hang")) hang();
    if (is("slow-start")) usleep(atoi(arg) * 1000);
    if (is("depth-15")) usleep(2000);
    if (is("scratch")) { /* fails if another copy uses the file ARG meanwhile */
        if (mkdir(arg, 0700) != 0) return 1;
        usleep(5000);
        rmdir(arg);
    }
    if (is("mapped")) { /* needs a regular file, and is then wrong if ARG says so */
        struct stat input;
        if (fstat(0, &input) != 0 || !S_ISREG(input.st_mode) || lseek(0, 0, SEEK_END) != input.st_size) return 1;
        if (mmap(NULL, input.st_size, PROT_READ, MAP_PRIVATE, 0, 0) == MAP_FAILED) return 1;
        lseek(0, 0, SEEK_SET);
        fault = arg;
    }
    if (is("children")) leave_child(0), leave_child(1);
    for (int n = 0; is("noisy") && n < 20000; n++) fputs("noise noise noise noise\n", stderr);
    if (is("cold") && access(arg, F_OK) != 0) fclose(fopen(arg, "w")), hang();
    if (is("exact")) { /* echoes its input to the file ARG, and answers nothing */
        FILE *log = fopen(arg, "w");
        for (int c; (c = getchar()) != EOF;) fputc(c, log);
        return fclose(log);
    }
    if (strcmp(argv[1], "firenet") == 0) firenet();
    else fridge();
    return 0;
}
