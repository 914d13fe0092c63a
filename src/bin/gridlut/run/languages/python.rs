//! Python.

use super::super::toolchain::{self, Folder, Probe};
use super::{Halt, Line, Recipe, Recipes, Setting, Source, Stub, Transcript, then, words};
use std::path::Path;

const COPY: &str = "solver.py";
const CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
/// A Python program that runs a file as if it lay in another folder. Its arguments are the file and
/// that folder.
const RUN_FROM: &str = "import runpy, sys; sys.path[0] = sys.argv.pop(); \
    runpy.run_path(sys.argv.pop(), run_name='__main__')";

/// The arguments that make the interpreter print its real path. Only Python 3 accepts them.
const WHERE: [&str; 2] = ["-c", "import os, sys; os.write(1, os.fsencode(sys.executable))"];

/// The Python 3 that the user's folder gives.
fn interpreter(probe: &dyn Probe) -> Result<Line, Halt> {
    let is_python_3 =
        |tool: &Line| probe.ask(WHERE.into_iter().fold(tool.clone(), then), Folder::Users).is_ok();
    let tool = match cfg!(windows) {
        // Any of these commands may be missing, or be a stub that only points to the Microsoft
        // Store.
        true => ["python", "py -3", "python3"].map(toolchain::line).into_iter().find(is_python_3),
        false => Some(toolchain::line("python3")),
    };
    toolchain::pinned(probe, tool.unwrap_or(words("python")), &WHERE, |path| path.into())
}

pub fn recipes(source: &Source, probe: &dyn Probe) -> Recipes {
    let interpreter = interpreter(probe)?;
    let python = |arguments: &str| [interpreter.clone(), words(arguments)].concat();
    let is_readable = source.is_utf8() || names_another_encoding(&source.bytes);
    let is_alone = source.is_in_a_class();
    let transcript = match is_readable {
        true => is_alone.then(|| Transcript::exact(source, COPY)),
        false => Some(Transcript::in_utf8(source, COPY)),
    };
    let path = source.path_or(transcript.as_ref());

    // Python looks for modules beside the file that a link leads to.
    let real = source.path.canonicalize().unwrap_or(source.path.clone());
    let modules = real.parent().filter(|_| !is_alone).unwrap_or(Path::new("./"));
    let cold = match is_readable || is_alone {
        true => then(python("-B"), &path),
        false => then(then(then(python("-B -c"), RUN_FROM), &path), modules),
    };
    let stub = Stub {
        files: &[("warm.py", include_str!("../stubs/warm.py"))],
        build: None,
        start: then(then(python("-B ./warm.py"), &path), modules),
    };
    Ok(vec![Recipe {
        setting: Setting { transcript, ..Setting::default() },
        check: Some(then(then(python("-c"), CHECK), &path)),
        cold,
        warm: Some(stub),
        ..Recipe::default()
    }])
}

/// Whether `text` declares an encoding other than UTF-8, in a comment that only a comment or a
/// blank line precedes.
fn names_another_encoding(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let first_lines = text.lines().take(2).map(str::trim_start);
    let comments = first_lines.take_while(|line| line.is_empty() || line.starts_with('#'));
    let declared = |after_coding: &str| {
        let rest = after_coding.strip_prefix([':', '='])?.trim_start_matches([' ', '\t']);
        let name = rest.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).next()?;
        (!name.is_empty()).then(|| name.to_ascii_lowercase().replace(['-', '_'], ""))
    };
    let name = comments.flat_map(|line| line.split("coding").skip(1)).find_map(declared);
    name.is_some_and(|name| name != "utf8")
}

/// Whether `messages`, from a failed build or run, come of what only Python 2 has.
pub fn is_python_2(source: &Source, messages: &str) -> bool {
    const GONE: [&str; 5] = ["raw_input", "xrange", "unicode", "unichr", "long"];
    let is_of_python_2 = |line: &str| {
        let code = line.split('#').next().unwrap_or(line);
        let printed = code.trim_start().strip_prefix("print ").map(str::trim_start);
        printed.is_some_and(|it| !it.starts_with(['(', '=']))
            || code.contains("raw_input(")
            || code.contains("xrange(")
    };
    let is_bad_syntax = ["SyntaxError", "TabError"].iter().any(|it| messages.contains(it));
    messages.contains("Missing parentheses in call to")
        || GONE.iter().any(|name| messages.contains(&format!("NameError: name '{name}'")))
        || (is_bad_syntax && String::from_utf8_lossy(&source.bytes).lines().any(is_of_python_2))
}

#[test]
fn only_a_declaration_names_an_encoding() {
    for text in
        ["# coding: gbk", "#!/bin/python\n# -*- coding=latin-1 -*-", "\n #fileencoding=big5"]
    {
        assert!(names_another_encoding(text.as_bytes()), "{text}");
    }
    for text in [
        "# coding practice",
        "# coding:",
        "# coding: UTF-8",
        "coding=gbk",
        "x = 1\n# coding: gbk",
        "#\n#\n# coding: gbk",
    ] {
        assert!(!names_another_encoding(text.as_bytes()), "{text}");
    }
}
