//! Java. A source says what its file must be called, and which of its classes to start.

use super::{Probe, Recipe, Recipes, Setting, Source, Stub, Transcript, then, toolchain};
use crate::tokens::{Tokens, is_quoted};

/// The command that starts Java. Warm and cold starts get the same collector, so that a warm one
/// never needs less memory.
const JAVA: &str =
    "java -Xss64m -XX:+UseSerialGC -Xmn16m -XX:-UsePerfData -DONLINE_JUDGE=true -cp ./";
/// The command that compiles Java. It joins strings in the older way, since the newer costs a
/// millisecond each time that a class is loaded.
const JAVAC: &str = "javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -XDstringConcat=inline -d .";
/// The arguments that start the warm helper. Each run loads the solver's classes anew, and the
/// small metaspace has the old ones collected early.
const WARM: &str = "-XX:MetaspaceSize=4m gridlut.Warm ./";

struct Outline {
    /// The file's name without its extension. `javac` insists that this is the name of the public
    /// type.
    file_stem: String,
    /// The class with `main`, as `java` takes it, such as `poj.Fridge` or `Outer$Inner`.
    main_class: String,
    has_only_ascii_names: bool,
}

pub fn recipes(source: &Source, _: &dyn Probe) -> Recipes {
    let mut transcript = Transcript::in_utf8(source, "");
    let outline = outline(&String::from_utf8_lossy(&transcript.bytes));
    transcript.name = format!("{}.java", outline.file_stem);
    let stub = Stub {
        files: &[
            ("gridlut/Warm.java", include_str!("../stubs/Warm.java")),
            ("gridlut/Loader.java", include_str!("../stubs/Loader.java")),
        ],
        build: Some(toolchain::line(&format!("{JAVAC} gridlut/Warm.java gridlut/Loader.java"))),
        start: then(toolchain::line(&format!("{JAVA} {WARM}")), &outline.main_class),
    };
    // A class becomes a file of its name, which Java spells as the locale says.
    let locale = (!outline.has_only_ascii_names).then_some("C.UTF-8");
    Ok(vec![Recipe {
        steps: vec![vec![then(toolchain::line(JAVAC), &transcript.name)]],
        setting: Setting { transcript: Some(transcript), locale, ..Setting::default() },
        cold: then(toolchain::line(JAVA), &outline.main_class),
        warm: Some(stub),
        ..Recipe::default()
    }])
}

fn outline(source: &str) -> Outline {
    let tokens: Vec<&str> = Tokens::of_java(source).filter(|it| !is_quoted(it)).collect();
    let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
    // For each open brace, the type whose body it starts, if any.
    let mut nest: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for at in 0..tokens.len() {
        let is_member = at > 0 && tokens[at - 1] == ".";
        match tokens[at..] {
            ["package", ref rest @ ..] if nest.is_empty() => {
                package = rest.iter().copied().take_while(|&token| token != ";").collect();
                package.push('.');
            }
            ["public", ..] if nest.is_empty() => is_public = true,
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                if !is_member =>
            {
                declared = Some(name);
                public = public.or(declared.filter(|_| is_public));
            }
            ["{", ..] => nest.push(declared.take()),
            ["}", ..] => drop(nest.pop()),
            ["void", "main", "(", ref rest @ ..] => {
                let takes_nothing = rest.first() == Some(&")");
                let takes_strings = rest.iter().take_while(|&&t| t != ")").any(|&t| t == "String");
                let path: Option<Vec<&str>> = nest.iter().copied().collect();
                let path = path.filter(|_| takes_strings || takes_nothing);
                mains.extend(path.map(|path| (takes_nothing, path)));
            }
            _ => {}
        }
    }

    // From Java 25, a `main` outside any class makes the whole file one.
    if mains.iter().any(|(_, path)| path.is_empty()) {
        (public, mains) = (None, Vec::new());
    }
    // Among several `main` methods, prefer one that takes strings, then one in the public class or
    // `Main`, then the outermost.
    let stem = public.unwrap_or("Main");
    let main = mains
        .iter()
        .min_by_key(|(takes_nothing, path)| (*takes_nothing, path[..] != [stem], path.len()));
    Outline {
        file_stem: stem.into(),
        main_class: package + &main.map_or(stem.into(), |(_, path)| path.join("$")),
        has_only_ascii_names: tokens.iter().all(|token| token.is_ascii()),
    }
}

#[cfg(test)]
mod tests {
    const MAIN: &str = "public static void main(String[] a) {}";

    #[test]
    fn the_main_class_is_found_whatever_its_name_or_package() {
        for (source, stem, main) in [
            ("public class Main { @ }", "Main", "Main"),
            ("package poj . p2965; public final class Door { @ }", "Door", "poj.p2965.Door"),
            ("class Helper {} class Door { @ }", "Main", "Door"),
            ("class Test { @ } public class Door { @ }", "Door", "Door"),
            ("class Test { @ } class Main { @ }", "Main", "Main"),
            ("public class Door {} class Start { public class In {} @ }", "Door", "Start"),
            ("public class Door { static class In { @ } }", "Door", "Door$In"),
            ("class A { void main(int x) {} } class B { Object o = A.class; @ }", "Main", "B"),
            ("// public class A {\n/* package b; */ class C { char c = '}'; @ }", "Main", "C"),
            (r#"class C { String s = "\"} class D {"; char c = '\''; @ }"#, "Main", "C"),
            ("// C:\\\nclass A$B { String s = \"\"\"\n}\"\n\"\"\"; @ }", "Main", "A$B"),
            ("public record Door(int x) { @ }", "Door", "Door"),
            ("class A {} class B { static void main() {} }", "Main", "B"),
            ("public class A { void main() {} } class B { @ }", "A", "B"),
            ("public void main() {} class B { @ }", "Main", "Main"),
        ] {
            let outline = super::outline(&source.replace('@', MAIN));
            assert_eq!((&*outline.file_stem, &*outline.main_class), (stem, main), "{source}");
        }
    }
}
