/* Prints a wrong answer, after one of these habits: habits [memory|child|hang].
 * With `close COMMAND` or `console COMMAND`, it plays the console of that command instead.
 */
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static int is(char **words, const char *habit) { return words[1] && strcmp(words[1], habit) == 0; }

static HANDLE start(char *command) {
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    if (!CreateProcessA(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process)) exit(2);
    return process.hProcess;
}

/* Once the file `go` is there, does what Windows does when a console is closed: it runs the handlers on a
 * new thread, and ends the process when they return, or after five seconds.
 */
static int close_the_console(HANDLE process) {
    FARPROC handlers = GetProcAddress(GetModuleHandleA("kernelbase"), "CtrlRoutine");
    while (GetFileAttributesA("go") == INVALID_FILE_ATTRIBUTES) Sleep(20);
    HANDLE thread = CreateRemoteThread(process, NULL, 0, (LPTHREAD_START_ROUTINE)handlers, (void *)CTRL_CLOSE_EVENT, 0, NULL);
    if (!handlers || !thread) return 2;
    WaitForSingleObject(thread, 5000);
    TerminateProcess(process, 1);
    return 0;
}

/* Turns escapes off, as a classic console has them, and says whether the command turns them on. */
static int has_escapes_after(char *command) {
    HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD mode = ENABLE_PROCESSED_OUTPUT;
    if (!SetConsoleMode(console, mode)) exit(2);
    WaitForSingleObject(start(command), INFINITE);
    return GetConsoleMode(console, &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int main(int count, char **words) {
    if (is(words, "close")) {
        return close_the_console(start(words[2]));
    } else if (is(words, "console")) {
        return !has_escapes_after(words[2]);
    } else if (is(words, "memory")) {
        char *volatile block = malloc(200 << 20);
        memset(block, count, 200 << 20);
        Sleep(300);
    } else if (is(words, "child")) {
        _spawnl(_P_NOWAIT, words[0], "habits", "orphan", NULL);
    } else if (is(words, "hang") || is(words, "orphan")) {
        Sleep(60000);
    }
    puts("0");
    return 0;
}
