//! C and C++, in each dialect that a judge has had.

use super::{
    Line, Probe, Recipe, Recipes, STACK_ON_WINDOWS, Setting, Source, Transcript, then, words,
};
use crate::sys;
use crate::tokens::{Language, Tokens};
use std::env;
use std::path::{self, Path};

/// The flags that accept old C. From version 14 gcc needs `-fpermissive`, and clang needs the
/// `-Wno-error` flags.
const OLD_C: &str = "-std=gnu11 -fgnu89-inline -fpermissive \
    -Wno-error=implicit-function-declaration -Wno-error=implicit-int";

/// The headers that an old judge's compiler brought in, whatever a source asked for.
const COMMON_HEADERS: [&str; 5] = ["stdio.h", "stdlib.h", "string.h", "limits.h", "ctype.h"];
/// C headers that take names such as `y1`, so that each is included only for a source that uses it.
const C_HEADERS: [(&str, &str); 3] = [
    ("math.h", "sqrt( pow( fabs( floor( ceil( log("),
    ("time.h", "clock( time("),
    ("assert.h", "assert("),
];
const CPP_HEADERS: [(&str, &str); 9] = [
    ("algorithm", "min( max( swap( sort( reverse( fill( find( count( next_permutation("),
    ("iostream", "cin> cin. cout<"),
    ("string", "string"),
    ("vector", "vector<"),
    ("queue", "queue< priority_queue< deque<"),
    ("stack", "stack<"),
    ("map", "map<"),
    ("set", "set<"),
    ("bitset", "bitset<"),
];
/// The headers that Visual Studio puts in each new project. An empty file stands in for each.
const EMPTY_HEADERS: [&str; 3] = ["stdafx.h", "pch.h", "tchar.h"];

/// The header of gcc's that includes the whole library. The judges allow it, and the C++ library of
/// macOS lacks it.
const ALL_OF_CPP: &str = "bits/stdc++.h";

/// The code that follows a source whose `void main` has been renamed. It says `signed`, since `int`
/// is often a macro.
const CALL_VOID_MAIN: &str = "#undef main\nsigned main(signed count_, char **words_) { \
    typedef void (*start_)(signed, char **); volatile start_ call_ = (start_)void_main; \
    call_(count_, words_); return 0; }\n";

const AS_AN_OLD_JUDGE: &str = "It builds only as an old judge would build it: \
    leniently, with the common headers included, an empty stdafx.h and __int64.";
const WITH_ALL_OF_CPP: &str =
    "This compiler has no <bits/stdc++.h>, so it got one that includes the standard headers.";
const WITH_VOID_MAIN: &str = "It has void main, which only an old judge takes. \
    That gives no exit status, so a return from it counted as success.";

struct Native<'a> {
    source: &'a Source,
    compiler: Line,
    /// The language, as the compiler's `-x` takes it.
    language: &'static str,
    lacks_all_of_cpp: bool,
}

pub fn c(source: &Source, _: &dyn Probe) -> Recipes {
    let compiler = compiler("CC", if cfg!(windows) { "gcc" } else { "cc" });
    let native = Native { source, compiler, language: "c", lacks_all_of_cpp: false };
    Ok(native.recipes(&["", "-std=gnu11", OLD_C, "-std=gnu89", "-std=gnu2x"], &[OLD_C], &C_HEADERS))
}

/// The ways to build C++. Older standards are tried too, since C++17 took names such as `size`, and
/// C++14 dropped `gets`.
pub fn cpp(source: &Source, probe: &dyn Probe) -> Recipes {
    let compiler = compiler("CXX", if cfg!(windows) { "g++" } else { "c++" });
    let trial = [compiler.clone(), words(&format!("-x c++ -include {ALL_OF_CPP} -M -o probe.d -"))];
    let wants_it = String::from_utf8_lossy(&source.bytes).contains(ALL_OF_CPP);
    let lacks_all_of_cpp = wants_it && !probe.works(trial.concat());
    let native = Native { source, compiler, language: "c++", lacks_all_of_cpp };
    Ok(native.recipes(
        &["", "-std=gnu++14", "-std=gnu++11", "-std=gnu++98", "-std=gnu++20", "-std=gnu++23"],
        &["-fpermissive", "-fpermissive -std=gnu++11", "-fpermissive -std=gnu++98"],
        &[&C_HEADERS[..], &CPP_HEADERS].concat(),
    ))
}

impl Native<'_> {
    /// A recipe for each of `dialects`, and then for each of `old_dialects` as an old judge would
    /// build it.
    fn recipes(
        &self,
        dialects: &[&str],
        old_dialects: &[&str],
        headers: &[(&str, &str)],
    ) -> Vec<Recipe> {
        let text = String::from_utf8_lossy(&self.source.bytes);
        let tokens = Vec::from_iter(Tokens::new(Language::C, &text).flat_map(opened));
        let declares_main = |result| tokens.windows(3).any(|it| it == [result, "main", "("]);
        let has_void_main = declares_main("void") && !declares_main("int");

        let mut recipes: Vec<Recipe> =
            dialects.iter().map(|flags| self.recipe(words(flags), has_void_main)).collect();
        let old_flags = old_judges_flags(&tokens, headers);
        for flags in old_dialects {
            let mut recipe = self.recipe([words(flags), old_flags.clone()].concat(), has_void_main);
            recipe.setting.files.extend(empty_headers(&text).map(|name| (name.into(), "")));
            recipe.notes.push(AS_AN_OLD_JUDGE);
            recipes.push(recipe);
        }
        recipes
    }

    fn recipe(&self, mut flags: Line, has_void_main: bool) -> Recipe {
        let Self { source, language, .. } = *self;
        let with = |flags: String| [self.compiler.clone(), words(&flags)].concat();
        let transcript =
            source.is_in_a_class().then(|| Transcript::exact(source, &source.file_name()));
        let path = source.path_or(transcript.as_ref());
        let (mut setting, mut notes) = (Setting { transcript, ..Setting::default() }, Vec::new());
        if self.lacks_all_of_cpp {
            setting.files.push((ALL_OF_CPP.into(), include_str!("../stubs/stdc++.h")));
            flags.extend(words("-idirafter ."));
            notes.push(WITH_ALL_OF_CPP);
        }
        let input = if has_void_main {
            setting.files.push(("start.inc".into(), CALL_VOID_MAIN));
            notes.push(WITH_VOID_MAIN);
            then(then(words("-Dmain=void_main -include"), path), "start.inc")
        } else {
            vec![path.into()]
        };
        let compile = |how| {
            [with(format!("{how} -DONLINE_JUDGE -x {language}")), flags.clone(), input.clone()]
                .concat()
        };
        let stack =
            if cfg!(windows) { format!("-Wl,--stack,{STACK_ON_WINDOWS}") } else { String::new() };
        // A program that is linked statically starts in less than half the time.
        let link = |how| with(format!("{how} {stack} -o solver solver.o -lm -pthread"));
        Recipe {
            setting,
            steps: vec![vec![compile("-O2 -w -c -o solver.o")], ["-static", ""].map(link).into()],
            cold: words("./solver"),
            notes,
            warn: Some(compile("-Wreturn-type -S -o solver.s")),
            ..Recipe::default()
        }
    }
}

/// The words inside `token`. A directive is one token, but the names that a macro uses count too.
fn opened(token: &str) -> Vec<&str> {
    token.strip_prefix('#').map_or(vec![token], |rest| Tokens::new(Language::C, rest).collect())
}

/// The flags that include what an old judge would. Each of `headers` comes with the signs of its
/// use: a name, and perhaps the token after it.
fn old_judges_flags(tokens: &[&str], headers: &[(&str, &str)]) -> Line {
    let is_there = |sign: &str| {
        tokens
            .windows(2)
            .any(|it| sign.strip_prefix(it[0]).is_some_and(|s| s.is_empty() || s == it[1]))
    };
    let used = headers.iter().filter(|(_, signs)| signs.split(' ').any(is_there));
    let included = COMMON_HEADERS.into_iter().chain(used.map(|&(header, _)| header));
    let mut flags = then(words("-I. -D_tmain=main -D_TCHAR=char"), "-D__int64=long long");
    flags.extend(included.flat_map(|header| ["-include".into(), header.into()]));
    flags
}

/// The headers among [`EMPTY_HEADERS`] that `text` names, as it spells them.
fn empty_headers(text: &str) -> impl Iterator<Item = &str> {
    let is_empty = |name: &&str| EMPTY_HEADERS.iter().any(|it| it.eq_ignore_ascii_case(name));
    text.split(['"', '<', '>']).filter(is_empty)
}

/// The compiler that a variable names, perhaps with flags, as `make` would take it.
fn compiler(variable: &str, default: &str) -> Line {
    let value = env::var_os(variable).unwrap_or_default();
    let mut line = match Path::new(&value).is_file() {
        true => vec![value],
        false => words(&value.to_string_lossy()),
    };
    match line.first_mut() {
        None => line.push(sys::on_path(default.as_ref())),
        // The build runs in another folder.
        Some(program) if Path::new(program).components().count() > 1 => {
            *program = path::absolute(&program).map_or(program.clone(), Into::into);
        }
        Some(program) => *program = sys::on_path(program),
    }
    line
}
