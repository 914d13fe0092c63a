//! What happens only on a terminal, and completions in real shells.

use crate::support::{Dir, GRIDLUT, command, run};

/// All that a shell command shows on a terminal, where `typed` is typed.
fn on_a_terminal(dir: &Dir, line: &str, typed: &str) -> String {
    let mut script = command("timeout 60 script -q /dev/null -c");
    script.arg(line.replace("gridlut ", &format!("{GRIDLUT} ")));
    script.env("TERM", "xterm").env("SHELL", "/bin/sh").env_remove("NO_COLOR");
    run(script.current_dir(&dir.0), typed).out
}

#[test]
#[ignore = "needs script"]
fn a_terminal_gets_colour_a_hint_and_no_bare_table() {
    let dir = Dir::new();
    let show = |line| on_a_terminal(&dir, line, "");
    assert!(show("gridlut firenet --board . --explain").contains("\x1b[1;32mO\x1b[0m"));
    let plain = show("NO_COLOR=1 gridlut firenet --board . --explain");
    assert!(plain.contains("placement") && !plain.contains('\x1b'));
    assert!(show("gridlut export fridge --format bin").contains("not for a terminal"));
    assert!(show("gridlut export fridge --format bin -o /dev/tty").contains("not for a terminal"));
    let session = on_a_terminal(&dir, "gridlut firenet", "3 .X. X.X .X.\n0\n");
    assert!(session.contains("Type a board") && session.ends_with("\n5\r\n"), "{session}");
}

#[test]
#[ignore = "needs script"]
fn a_long_verification_shows_progress_and_a_hint() {
    let dir = Dir::new();
    dir.run("cc -O2 ROOT/tests/solvers/solver.c -o solver").ok();
    let line = "timeout -s INT 5 gridlut verify fridge -- ./solver fridge slow-start 20";
    let shown = on_a_terminal(&dir, line, "");
    for part in ["/65,535  ", "/s  ", " left", "hint: --sample", "long run", "interrupted after"] {
        assert!(shown.contains(part), "{part}: {shown:?}");
    }
}

#[test]
#[ignore = "needs script"]
fn a_search_shows_progress() {
    let dir = Dir::new();
    let squares: Vec<String> = (0..900).map(|n: u32| (n * n / 7).to_string()).collect();
    dir.write("table", squares.join(" "));
    let shown = on_a_terminal(&dir, "gridlut pack table -o table.h", "");
    assert!(shown.contains("] searching") && shown.contains("900 entries"), "{shown:?}");
}

#[test]
#[ignore = "needs script, and Debian's static zlib"]
fn a_survey_shows_progress() {
    let shown = on_a_terminal(&Dir::new(), "gridlut survey /usr/lib/x86_64-linux-gnu/libz.a", "");
    assert!(shown.contains(" trials") && shown.contains("would shrink"), "{shown:?}");
}

#[test]
#[ignore = "needs bash, zsh and fish"]
fn shells_complete_commands_flags_values_and_files() {
    let dir = Dir::new();
    for shell in ["bash", "zsh", "fish"] {
        dir.write(&format!("_{shell}"), dir.run(&format!("gridlut completions {shell}")).ok());
    }
    dir.write("sample.in", "");
    // Only bash's line editor shows whether a word is taken for a folder of the same name.
    dir.run("mkdir fridge").ok();
    let typed = "source _bash\necho() { printf '<%s>' \"$@\"; }; complete -F _gridlut echo\necho gen fri\t\nexit\n";
    let shown = on_a_terminal(&dir, "bash --norc -i", typed);
    assert!(shown.contains("<gen><fridge>"), "{shown}");
    for (typed, word) in [
        ("veri", "verify"),
        ("gen fri", "fridge"),
        ("verify fridge --kee", "--keep-going"),
        ("export fridge --format ve", "verilog"),
        ("firenet --json sam", "sample.in"),
        ("check --strict fri", "fridge"),
        ("verify --jobs 2 fir", "firenet"),
        ("check fridge --strict sam", "sample.in"),
        ("pack sam", "sample.in"),
    ] {
        let complete = |shell: &str, script: String| {
            run(command(shell).arg(script).current_dir(&dir.0), "").ok()
        };
        let words =
            format!("COMP_WORDS=(gridlut {typed}); COMP_CWORD={}", typed.split(' ').count());
        assert_eq!(
            complete("bash -c", format!("source _bash; {words}; _gridlut; echo ${{COMPREPLY[@]}}"))
                .trim(),
            word
        );
        let offers = complete("fish -c", format!("source _fish; complete -C 'gridlut {typed}'"));
        assert!(offers.starts_with(word) && offers.lines().count() == 1, "{typed}: {offers}");

        // zsh completes only in its line editor, so type a tab into one.
        let zsh = format!(
            r#"zmodload zsh/zpty; zpty z zsh -f
            zpty -w z 'autoload -U compinit; compinit -uD; source _zsh; gridlut() {{ echo "<$*>"$((6*7)) }}; PS1=go$((4*4))'
            zpty -r z seen '*go16*'; zpty -w z $'gridlut {typed}\t'; zpty -r z seen '*>42*'; print -r -- $seen"#
        );
        let shown = complete("timeout 60 zsh -fc", zsh);
        assert!(shown.contains(&format!("{word}>42")), "{typed}: {shown:?}");
    }
}
