//! Completion scripts for three shells.

use super::{Command, Takes};
use std::collections::BTreeSet;

pub const SHELLS: [(&str, Script); 3] = [("bash", bash), ("zsh", zsh), ("fish", fish)];

type Script = fn(&[Command]) -> String;

fn bash(commands: &[Command]) -> String {
    let offer = |takes| match takes {
        Takes::Nothing | Takes::Text => "()".to_owned(),
        Takes::File => "(-f)".to_owned(),
        Takes::Dir => "(-d)".to_owned(),
        Takes::OneOf(words) => format!("(-W '{}')", words().join(" ")),
    };
    let names: Vec<&str> = commands.iter().map(|command| command.name).collect();
    let mut arms = format!("    :*) offer=(-W '{} --help --version') ;;\n", names.join(" "));
    for command in commands {
        let name = command.name;
        let mut arm =
            |pattern: &str, offer: String| arms += &format!("    {pattern}) offer={offer} ;;\n");
        for flag in command.all_flags().filter(|flag| !flag.value.is_empty()) {
            flag.spellings().for_each(|s| arm(&format!("{name}:*:{s}:*"), offer(flag.takes)));
        }
        let flags: Vec<&str> = command.all_flags().map(|flag| flag.name).collect();
        arm(&format!("{name}:*:*:-*"), format!("(-W '{}')", flags.join(" ")));
        arm(&format!("{name}:0:*"), offer(command.operands[0]));
        arm(&format!("{name}:*"), offer(command.operands[1]));
    }
    let valued = valued_flags(commands).join("|");
    format!(
        r#"_gridlut() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} offer=() match IFS=$' \t\n'
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
  local command= operands=0 at
  ((COMP_CWORD > 1)) && command=${{COMP_WORDS[1]}}
  for ((at = 2; at < COMP_CWORD; at++)); do
    case ${{COMP_WORDS[at]}} in
      {valued}) [[ ${{COMP_WORDS[++at]}} == = ]] && ((++at)) ;;
      -?*) ;;
      *) ((++operands)) ;;
    esac
  done
  case $command:$operands:$before:$word in
{arms}  esac
  COMPREPLY=()
  ((${{#offer[@]}})) || return 0
  [[ ${{offer[0]}} == -W ]] || compopt -o filenames 2>/dev/null
  while IFS= read -r match; do COMPREPLY+=("$match"); done < <(compgen "${{offer[@]}}" -- "$word")
}}
complete -F _gridlut gridlut
"#
    )
}

fn zsh(commands: &[Command]) -> String {
    let offer = |takes| match takes {
        Takes::Nothing | Takes::Text => " ".to_owned(),
        Takes::File => "_files".to_owned(),
        Takes::Dir => "_files -/".to_owned(),
        Takes::OneOf(words) => format!("({})", words().join(" ")),
    };
    let (mut names, mut arms) = (String::new(), String::new());
    for command in commands {
        names += &format!("    {}\n", quoted(&format!("{}:{}", command.name, command.summary)));
        let mut specs = Vec::new();
        for flag in command.all_flags() {
            specs.extend(flag.spellings().map(|name| match flag.value {
                "" => format!("{name}[{}]", flag.help),
                value => format!("*{name}=[{}]:{value}:{}", flag.help, offer(flag.takes)),
            }));
        }
        for (place, takes) in ["1", "*"].into_iter().zip(command.operands) {
            if !matches!(takes, Takes::Nothing) {
                specs.push(format!("{place}:operand:{}", offer(takes)));
            }
        }
        let specs: Vec<String> = specs.iter().map(|spec| quoted(spec)).collect();
        arms += &format!(
            "    {}) _arguments -S \\\n      {} ;;\n",
            command.name,
            specs.join(" \\\n      ")
        );
    }
    format!(
        r#"#compdef gridlut
_gridlut() {{
  local -a names=(
{names}  )
  if ((CURRENT == 2)); then
    _describe command names
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{arms}  esac
}}
if [[ $funcstack[1] == _gridlut ]]; then _gridlut "$@"; else compdef _gridlut gridlut; fi
"#
    )
}

fn fish(commands: &[Command]) -> String {
    let offer = |takes| match takes {
        Takes::Nothing | Takes::Text => String::new(),
        Takes::File => " -F".to_owned(),
        Takes::Dir => " -a '(__fish_complete_directories)'".to_owned(),
        Takes::OneOf(words) => format!(" -a '{}'", words().join(" ")),
    };
    let mut script = format!(
        r#"function __gridlut_in
  set -l words (commandline -opc)
  set -l operands 0
  set -l before
  for word in $words[3..]
    if not contains -- "$before" {}; and not string match -qr -- '^-.' $word
      set operands (math $operands + 1)
    end
    set before $word
  end
  test "$words[2]" = $argv[1]; and test $operands $argv[2] 0
end
complete -c gridlut -f
complete -c gridlut -n __fish_use_subcommand -l help -l version
"#,
        valued_flags(commands).join(" ")
    );
    for command in commands {
        let name = command.name;
        let mut rule = |when: &str, what: String| {
            script += &format!("complete -c gridlut -n '{when}'{what}\n")
        };
        rule("__fish_use_subcommand", format!(" -a {name} -d {}", quoted(command.summary)));
        for (words, takes) in ["-eq", "-gt"].into_iter().zip(command.operands) {
            if !offer(takes).is_empty() {
                rule(&format!("__gridlut_in {name} {words}"), offer(takes));
            }
        }
        for flag in command.all_flags() {
            let spell = |s: &str| match s.strip_prefix("--") {
                Some(long) => format!(" -l {long}"),
                None => format!(" -o {}", &s[1..]),
            };
            let spellings: String = flag.spellings().map(spell).collect();
            let value = match flag.takes {
                Takes::Nothing => "",
                Takes::File => " -r",
                _ => " -x",
            };
            let what = format!("{spellings}{value}{} -d {}", offer(flag.takes), quoted(flag.help));
            rule(&format!("__gridlut_in {name} -ge"), what);
        }
    }
    script
}

/// The names of the flags that take a value. The word after such a flag is not an operand.
fn valued_flags(commands: &[Command]) -> Vec<&'static str> {
    let flags = commands.iter().flat_map(Command::all_flags).filter(|flag| !flag.value.is_empty());
    BTreeSet::from_iter(flags.flat_map(|flag| flag.spellings())).into_iter().collect()
}

/// Quotes `text` as one word, in a way that suits both zsh and fish.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
