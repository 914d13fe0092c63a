//! Finds the arrays in C and C++.
//!
//! ```text
//! declaration = word... name [ "[" length "]" ]... word... [ "=" [ type ] ] "{" values "}" ( ";" | "," )
//! ```
//!
//! A word may be a macro with arguments, or a template. No macro is expanded, except that one
//! which stands for a type or a length is remembered, as a `typedef` is.

use super::super::element::{Element, Kind};
use super::super::number::is_name;
use super::super::number::{Radix, starts_a_number};
use super::super::{first_line, is_among};
use super::branches::Branches;
use super::c_structs::{self, Struct};
use super::c_types::is_a_qualifier;
use super::declaration::{Declaration, Declared, Dimension, Mutability, Standing};
use super::declaration::{passed_through, worked_on};
use super::definitions::Definitions;
use super::members::Members;
use super::{Found, c_types};
use crate::diagnostic::{Diagnostic, offset};
use crate::pack::Target;
use crate::tokens::{Language, Tokens, is_quoted, span};
use std::{collections::HashMap, mem};

/// The most words of a statement that are kept. No declaration has more, so older words belong to
/// an earlier statement.
const MOST_WORDS: usize = 16;

/// What has been seen of a statement so far.
#[derive(Default)]
struct Statement<'a> {
    words: Vec<&'a str>,
    template: Option<Declared<'a>>,
    /// A struct that is defined in the statement.
    record: Option<Declared<'a>>,
    name: Option<&'a str>,
    dimensions: Vec<Dimension<'a>>,
    is_a_pointer: bool,
    /// Whether an attribute in double brackets puts the array in flash.
    is_in_flash: bool,
    has_equals: bool,
    /// A function that the braces are passed to.
    call: Option<&'a str>,
}

/// A struct whose body is open.
struct Record<'a> {
    /// The depth of brackets inside the struct's brace.
    depth: usize,
    /// The words of the statement before the keyword `struct`.
    words: Vec<&'a str>,
    keyword: &'a str,
    definition: Struct<'a>,
}

struct Parser<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    statement: Statement<'a>,
    records: Vec<Record<'a>>,
    /// For the tag of each struct that has no body yet, the names that a `typedef` has given it.
    incomplete: HashMap<&'a str, Vec<&'a str>>,
    found: Found<'a>,
}

pub fn find(text: &str, target: Option<Target>) -> Found<'_> {
    let tokens = Tokens::new(Language::C, text);
    let mut definitions = Definitions::new(Radix::of(Language::C), target);
    definitions.branches = Branches::of(text);
    let found = Found { declarations: Vec::new(), definitions };
    let (statement, records, incomplete) = Default::default();
    let mut parser = Parser { text, tokens, statement, records, incomplete, found };
    loop {
        let before = parser.tokens.clone();
        match parser.tokens.next() {
            Some("{") => parser.brace(before),
            Some(token) => parser.advance(token),
            None => return parser.found,
        }
    }
}

impl<'a> Parser<'a> {
    fn advance(&mut self, token: &'a str) {
        match token {
            _ if token.starts_with('#') => self.directive(&token[1..]),
            "struct" | "union" | "class" if !self.statement.has("enum") => self.record(token),
            "enum" => self.enumeration(token),
            _ if is_name(token) => self.word(token),
            "::" => {}
            "*" => self.statement.is_a_pointer = true,
            "&" => {}
            "(" if self.statement.has_equals && self.tokens.peek() == "{" => {}
            "[" => self.bracket(token),
            "=" => self.equals(),
            "," => self.next_declarator(),
            "}" => self.end_of_a_block(),
            _ if self.statement.has_equals && token != ";" => self.skip_a_plain_value(token),
            _ => {
                self.next_declarator();
                self.statement = Statement::default();
            }
        }
    }

    fn directive(&mut self, text: &'a str) {
        let mut tokens = Tokens::new(Language::C, text);
        let (true, name) = (tokens.eat("define"), tokens.pull()) else { return };
        let definitions = &mut self.found.definitions;
        definitions.define_macro(name, tokens.rest);
        let declared = c_types::alone(&mut tokens, definitions, 0);
        let is_a_type = tokens.next().is_none()
            && !matches!(declared.element.kind, Kind::Untyped | Kind::Unknown);
        if is_a_type || definitions.type_named(name).is_some() {
            definitions.define_type(name, Some(declared).filter(|_| is_a_type));
        }
    }

    /// Notes the definition of a struct that `keyword` starts. Its body is then read like any
    /// block, since it may hold arrays of its own.
    fn record(&mut self, keyword: &'a str) {
        match c_structs::definition(keyword, &mut self.tokens, &self.found.definitions) {
            Some(definition) => {
                let Statement { words, .. } = mem::take(&mut self.statement);
                self.records.push(Record { depth: self.tokens.depth, words, keyword, definition });
            }
            None => self.word(keyword),
        }
    }

    /// Remembers the names that an enumeration gets, as in `typedef enum tag { ... } name`.
    fn enumeration(&mut self, keyword: &'a str) {
        let (mut after, names) = (self.tokens.clone(), &mut self.found.definitions.enumerations);
        after.eat("class");
        names.extend(is_name(after.peek()).then(|| after.pull()));
        if self.statement.has("typedef") && after.eat("{") {
            names.extend(after.by_ref().find(|token| is_among("{ } ;", token)).and(after.next()));
        }
        self.word(keyword);
    }

    fn word(&mut self, first: &'a str) {
        let mut word = first;
        while self.tokens.eat("::") && is_name(self.tokens.peek()) {
            word = self.tokens.pull();
        }
        let (path, statement) = (span(self.text, first, self.tokens.rest), &mut self.statement);
        let mut after = self.tokens.clone();
        match (after.pull(), after.peek()) {
            ("<", next) if is_name(next) => {
                let template = c_types::of_template(word, &mut after, &self.found.definitions, 0);
                (statement.template, self.tokens) = (Some(template), after);
            }
            (open @ "(", next) if next != "{" => {
                // The word before the bracket is a macro, an attribute or a function, none of which
                // holds a table.
                let _ = after.close(open);
                statement.words.push(span(self.text, word, after.rest));
                self.tokens = after;
            }
            ("(", _) if !statement.has_equals => {
                statement.name.get_or_insert(word);
                statement.has_equals = true;
            }
            // The compiler works out the template's arguments.
            (next, _)
                if c_types::is_a_sequence(word) && (is_name(next) || statement.has("auto")) =>
            {
                let unsettled = Declared::named("auto", Kind::Unknown);
                statement.template =
                    Some(unsettled.times(self.found.definitions.dimension(&word[..0])));
            }
            ("(", _) if !statement.has(word) => statement.call = Some(word),
            // A type keeps its namespace, and the array's name does not.
            (next, _) if is_name(next) && !is_a_qualifier(word) && !is_a_qualifier(next) => {
                statement.words.push(path);
            }
            _ => statement.words.push(word),
        }
        statement.words.drain(..statement.words.len().saturating_sub(MOST_WORDS));
    }

    fn bracket(&mut self, open: &'a str) {
        let is_an_attribute = self.tokens.peek() == "[";
        let Ok(inside) = self.tokens.close(open) else { return };
        let is_repeated = self.statement.has_equals && !self.statement.dimensions.is_empty();
        self.statement.is_in_flash |= is_an_attribute && c_types::puts_in_flash(inside);
        if is_an_attribute || is_repeated {
            return;
        }
        self.statement.take_the_name();
        self.statement.dimensions.push(self.found.definitions.dimension(inside));
    }

    fn equals(&mut self) {
        let Some(name) = self.statement.take_the_name() else { return };
        self.statement.has_equals = true;
        let is_a_declaration = self.tokens.depth == 0 || self.statement.is_constant();
        if self.statement.has("using") {
            let declared = c_types::alone(&mut self.tokens, &self.found.definitions, 0);
            let is_whole = self.tokens.peek() == ";";
            self.found.definitions.define_type(name, Some(declared).filter(|_| is_whole));
        } else if !self.statement.dimensions.is_empty() && is_a_declaration && !self.braces_follow()
        {
            self.without_braces(name);
        } else if self.statement.is_constant() && self.statement.dimensions.is_empty() {
            let line = self.tokens.rest.char_indices().take(100).find(|&(_, c)| c == ';');
            let value = &self.tokens.rest[..line.map_or(0, |(at, _)| at)];
            self.found.definitions.define_constant(name, first_line(value));
        }
    }

    /// Whether braces come before the statement's end, perhaps after a type or a call.
    fn braces_follow(&self) -> bool {
        self.tokens.clone().take(MOST_WORDS * 4).take_while(|&it| it != ";").any(|it| it == "{")
    }

    /// Notes an array that a string or a macro fills. Such an array is not read, but it must not be
    /// passed over either.
    fn without_braces(&mut self, name: &'a str) {
        let is_text = is_quoted(self.tokens.peek()) && !self.tokens.peek().contains("\\x");
        let standing = if is_text { Standing::Other } else { Standing::Array };
        if self.has_a_type(name) {
            let values = self.tokens.clone();
            self.found.declarations.push(Declaration::not_written_out(name, values, standing));
        }
    }

    /// Whether `name` has a type before it. With no type on its line, a name is as likely to be
    /// Python's.
    fn has_a_type(&self, name: &str) -> bool {
        let is_on_the_line = |word: &&str| {
            let (start, end) = (offset(self.text, word), offset(self.text, name));
            start < end && !self.text[start..end].contains(['\n', '\r'])
        };
        let is_defined_here = self.statement.template.is_some() || self.statement.record.is_some();
        is_defined_here || self.statement.words.last().is_some_and(is_on_the_line)
    }

    /// Moves past an initialiser that has no braces. In `char n = 2, t[] = {1}`, the type goes on
    /// to the next name.
    fn skip_a_plain_value(&mut self, first: &str) {
        let depth = self.tokens.depth - usize::from(first == "(");
        while !matches!(self.tokens.peek(), ";" | "{" | "}" | "")
            && (self.tokens.peek() != "," || self.tokens.depth > depth)
        {
            self.tokens.next();
        }
        if self.tokens.peek() != "," {
            self.statement = Statement::default();
        }
    }

    /// Ends one name of a declaration, and keeps the type for the next.
    fn next_declarator(&mut self) {
        if let Some(name) = self.statement.take_the_name().filter(|_| self.statement.has("typedef"))
        {
            let declared = self.statement.declared(&self.found.definitions);
            if let (["typedef", "struct", tag], Members::Elsewhere, []) =
                (&self.statement.words[..], &declared.members, &declared.dimensions[..])
            {
                self.incomplete.entry(tag).or_default().push(name);
            }
            let declared = Some(declared).filter(|_| !self.statement.is_a_pointer);
            self.found.definitions.define_type(name, declared);
        }
        let Statement { words, template, record, .. } = mem::take(&mut self.statement);
        self.statement = Statement { words, template, record, ..Statement::default() };
    }

    /// Handles an opening brace. `before` are the tokens from just before it.
    fn brace(&mut self, before: Tokens<'a>) {
        let statement = &mut self.statement;
        let is_an_array = statement.is_an_array();
        let first = self.tokens.clone().take(8).find(|&token| token != "{").unwrap_or_default();
        if statement.has_equals || (is_an_array && starts_a_number(first)) {
            if let Some(name) = statement.take_the_name() {
                return self.initialiser(name, before);
            }
        }
        self.statement = Statement::default();
    }

    /// Handles a closing brace. After a struct's body, the statement that it is in goes on.
    fn end_of_a_block(&mut self) {
        self.statement = Statement::default();
        let is_closed = self.records.last().is_some_and(|it| it.depth > self.tokens.depth);
        let closed = is_closed.then(|| self.records.pop()).flatten();
        let Some(Record { words, keyword, definition: Struct { tag, members }, .. }) = closed
        else {
            return;
        };
        let type_name = tag.map(|tag| format!("{keyword} {tag}"));
        let record = Declared { type_name, ..Declared::record(tag.unwrap_or("struct"), members) };
        if let Some(tag) = tag {
            for name in self.incomplete.remove(tag).unwrap_or_default() {
                self.found.definitions.complete_type(name, tag, &record);
            }
            self.found.definitions.define_type(tag, Some(record.clone()));
        }
        self.statement = Statement { words, record: Some(record), ..Statement::default() };
    }

    fn initialiser(&mut self, name: &'a str, values: Tokens<'a>) {
        let closed = self.tokens.close(values.peek());
        self.tokens.eat(")");
        let next = self.tokens.peek();
        let is_ended = matches!(next, ";" | ",");
        let declared = self.statement.declared(&self.found.definitions);
        let is_an_array = !declared.dimensions.is_empty();
        let has_a_type = self.has_a_type(name);
        if (is_an_array && (has_a_type || is_ended)) || (has_a_type && is_ended) {
            let mut fault =
                closed.err().or((!is_ended && !next.is_empty()).then(|| worked_on(next)));
            fault = fault.or(self.statement.call.map(passed_through));
            if self.statement.is_a_pointer && self.statement.dimensions.len() != 1 {
                fault = Some(Diagnostic::new(name, "this is a pointer, not an array"));
            }
            // A type from another file may be an array type.
            let may_be_an_array = is_an_array && !self.statement.is_a_pointer
                || declared.element.kind == Kind::Unknown && holds_only_numbers(&values);
            let is_constant = self.statement.is_constant();
            self.found.declarations.push(Declaration {
                name,
                declared,
                standing: if may_be_an_array { Standing::of(&values) } else { Standing::Other },
                values,
                mutability: if is_constant { Mutability::Constant } else { Mutability::Mutable },
                fault,
            });
        }
    }
}

/// Whether the braces hold only numbers, judged by how they start.
fn holds_only_numbers(values: &Tokens) -> bool {
    values
        .clone()
        .take(MOST_WORDS)
        .take_while(|&token| token != "}")
        .all(|it| !is_name(it) && !is_quoted(it))
}

impl<'a> Statement<'a> {
    fn is_an_array(&self) -> bool {
        !self.dimensions.is_empty() || self.template.is_some()
    }

    fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    fn is_constant(&self) -> bool {
        self.has("const") || self.has("constexpr")
    }

    /// Takes the array's name out of the statement's words. It is the last plain word, or else the
    /// last argument of a macro.
    fn take_the_name(&mut self) -> Option<&'a str> {
        if self.name.is_none() {
            let is_plain = |word: &&str| !word.contains('(') && !is_a_qualifier(word);
            self.name = match self.words.iter().rposition(is_plain) {
                Some(at) => Some(self.words.remove(at)),
                None => self.words.last().and_then(|call| {
                    Tokens::new(Language::C, call).filter(|it| is_name(it)).last()
                }),
            };
        }
        self.name
    }

    /// Whether a word of the type, such as `unsigned`, stands under an `#if` that the name does not.
    fn has_a_conditional_type(&self, definitions: &Definitions) -> bool {
        let words = self.words.iter().filter(|word| c_types::is_of_the_type(word));
        let mut branches = words.filter_map(|word| definitions.branches.around(word));
        self.name.is_some_and(|name| branches.any(|branch| !branch.contains(name)))
    }

    fn declared(&self, definitions: &Definitions<'a>) -> Declared<'a> {
        let defined = self.template.clone().or(self.record.clone());
        let mut element = defined.unwrap_or_else(|| c_types::of_words(&self.words, definitions));
        if self.has_a_conditional_type(definitions) {
            element = Declared::named("", Kind::Unknown);
        } else if self.is_a_pointer {
            let Element { name, in_c, .. } = &element.element;
            let qualifier = if self.is_constant() { "const " } else { "" };
            element =
                c_types::pointer(Some(format!("{qualifier}{} *", in_c.as_ref().unwrap_or(name))));
        }
        element.is_in_flash |=
            self.is_in_flash || self.words.iter().any(|it| c_types::puts_in_flash(it));
        self.dimensions.iter().rev().fold(element, |inner, &dimension| inner.times(dimension))
    }
}
