//! Finds out what a Java source must be called, and which of its classes to start.

pub struct Outline {
    /// The name of its public type, since `javac` insists on that.
    pub file_stem: String,
    /// As `java` takes it, such as `poj.Fridge` or `Outer$Inner`.
    pub main_class: String,
}

pub fn outline(source: &str) -> Outline {
    let tokens = tokens(source);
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
                let takes_strings = rest.iter().take_while(|&&t| t != ")").any(|&t| t == "String");
                let path: Option<Vec<&str>> = nest.iter().copied().collect();
                mains.extend(path.filter(|path| takes_strings && !path.is_empty()));
            }
            _ => {}
        }
    }

    // Of several, the likeliest is the public class, then `Main`, then the first that is outermost.
    let stem = public.unwrap_or("Main");
    let main = mains.into_iter().min_by_key(|path| (path[..] != [stem], path.len()));
    let main_class = package + &main.map_or(stem.into(), |path| path.join("$"));
    Outline { file_stem: stem.into(), main_class }
}

/// Words and single signs, without comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    let is_of_a_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = skipped.iter().find(|(open, _)| rest.starts_with(open)) {
            rest = after(&rest[open.len()..], close, open == close);
            continue;
        }
        let word = rest.len() - rest.trim_start_matches(is_of_a_word).len();
        let token;
        (token, rest) = rest.split_at(word.max(first.len_utf8()));
        tokens.extend(Some(token).filter(|_| !first.is_whitespace()));
    }
    tokens
}

/// What follows the first `close` in `text`.
fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut chars = text.chars();
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(close) {
            return rest;
        }
        match chars.next() {
            Some('\\') if has_escapes => drop(chars.next()),
            Some(_) => {}
            None => return "",
        }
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
            ("public record Door(int x) { @ }", "Door", "Door"),
        ] {
            let outline = super::outline(&source.replace('@', MAIN));
            assert_eq!((&*outline.file_stem, &*outline.main_class), (stem, main), "{source}");
        }
    }
}
