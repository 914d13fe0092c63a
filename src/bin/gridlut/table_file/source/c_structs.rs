//! The definition of a struct in C and C++. Its members are known only if all of it fits this grammar:
//!
//! ```text
//! struct     = ( "struct" | "class" ) attribute... [ tag ] "{" member... "}"
//! member     = type declarator "," ... ";"
//! type       = basic-word... | ( "struct" | "union" | "enum" ) tag | name [ "<" ... ">" ]
//! declarator = "*"... name [ "[" length "]" ]... | name ":" width | "(" "*" name ")" "(" ... ")"
//! ```
//!
//! `const` and `volatile` may stand around a type, and after a `*`.

use super::super::element::Kind;
use super::super::{is_among, number::is_name};
use super::c_types;
use super::declaration::Declared;
use super::definitions::Definitions;
use super::members::{Member, Members, Shape};
use crate::tokens::{Tokens, is_quoted, span};

/// Words that could pass for the name of a type or a member.
const KEYWORDS: &str = "class constexpr enum explicit extern friend inline mutable operator private \
    protected public static struct template typedef typename union using virtual";
/// The most tokens that a struct may have between its keyword and its brace.
const LONGEST_HEAD: usize = 64;

pub struct Struct<'a> {
    pub tag: Option<&'a str>,
    pub members: Members<'a>,
}

/// The result of reading a struct's body. The error is the first token that is not understood.
type Understood<'a, T> = Result<T, &'a str>;

/// The definition that `keyword` starts, if it starts one. `tokens` are then moved past its opening brace.
pub fn definition<'a>(
    keyword: &'a str,
    tokens: &mut Tokens<'a>,
    definitions: &Definitions<'a>,
) -> Option<Struct<'a>> {
    let mut after = tokens.clone();
    // A row gives only the first member of a union.
    let (mut tag, mut obstacle) = (None, (keyword == "union").then_some(keyword));
    for _ in 0..LONGEST_HEAD {
        match after.pull() {
            "{" => {
                *tokens = after.clone();
                let body = || Body { tokens: after, definitions }.members();
                let members = obstacle.map_or_else(body, Err);
                let members =
                    members.map_or_else(Members::NotUnderstood, |it| Members::Known(it.into()));
                return Some(Struct { tag, members });
            }
            "final" => {}
            "__attribute__" | "alignas" => {
                let open = after.pull();
                after.close(open).ok()?;
            }
            colon @ ":" => {
                obstacle.get_or_insert(colon);
                let bases =
                    after.clone().take(LONGEST_HEAD).position(|it| is_among("{ ; (", it))?;
                after.nth(bases.checked_sub(1)?);
            }
            // Where two names follow the keyword, the first is a macro.
            name if is_name(name) => obstacle = obstacle.or(tag.replace(name)),
            _ => return None,
        }
    }
    None
}

struct Body<'a, 'b> {
    tokens: Tokens<'a>,
    definitions: &'b Definitions<'a>,
}

/// The type that the declarators of one member share.
struct SharedType<'a> {
    declared: Declared<'a>,
    /// The type as it is spelled, with any `const`.
    spelling: String,
    is_constant: bool,
    is_an_enumeration: bool,
}

impl<'a> Body<'a, '_> {
    fn members(&mut self) -> Understood<'a, Vec<Member<'a>>> {
        let mut members = Vec::new();
        while !self.tokens.eat("}") {
            let shared = self.shared_type()?;
            members.push(self.declarator(&shared)?);
            while self.tokens.eat(",") {
                members.push(self.declarator(&shared)?);
            }
            self.expect(";")?;
        }
        Ok(members)
    }

    fn expect(&mut self, wanted: &str) -> Understood<'a, ()> {
        if self.tokens.eat(wanted) { Ok(()) } else { Err(self.tokens.peek()) }
    }

    fn name(&mut self) -> Understood<'a, &'a str> {
        let token = self.tokens.pull();
        let is_taken = is_among(KEYWORDS, token) || c_types::is_basic(token);
        let is_plain = is_name(token) && !is_quoted(token) && !self.definitions.is_a_list(token);
        if is_plain && !is_taken { Ok(token) } else { Err(token) }
    }

    /// Moves past any `const` and `volatile`, and says whether there was a `const`.
    fn qualifiers(&mut self) -> bool {
        let mut is_constant = false;
        while is_among("const volatile restrict __restrict", self.tokens.peek()) {
            is_constant |= self.tokens.pull() == "const";
        }
        is_constant
    }

    fn shared_type(&mut self) -> Understood<'a, SharedType<'a>> {
        let (mut is_constant, mut words, mut template) = (self.qualifiers(), Vec::new(), None);
        while c_types::is_basic(self.tokens.peek()) {
            words.push(self.tokens.pull());
            is_constant |= self.qualifiers();
        }
        if words.is_empty() {
            words.extend(
                is_among("struct union enum", self.tokens.peek()).then(|| self.tokens.pull()),
            );
            let (text, first) = (self.tokens.rest, self.name()?);
            let mut last = first;
            while self.tokens.eat("::") {
                last = self.name()?;
            }
            if self.tokens.eat("<") {
                template = Some(c_types::of_template(last, &mut self.tokens, self.definitions, 0));
            }
            words.push(span(text, first, self.tokens.rest));
            is_constant |= self.qualifiers();
        }
        Ok(SharedType {
            declared: template.unwrap_or_else(|| c_types::of_words(&words, self.definitions)),
            spelling: format!("{}{}", if is_constant { "const " } else { "" }, words.join(" ")),
            is_constant,
            is_an_enumeration: words[0] == "enum"
                || self.definitions.enumerations.contains(words[0]),
        })
    }

    fn declarator(&mut self, shared: &SharedType<'a>) -> Understood<'a, Member<'a>> {
        let (mut stars, mut is_constant) = (String::new(), shared.is_constant);
        while self.tokens.eat("*") {
            stars += if stars.ends_with('t') { " *" } else { "*" };
            is_constant = self.qualifiers();
            if is_constant && self.tokens.peek() == "*" {
                stars += "const";
            }
        }
        if self.tokens.peek() == "(" {
            return self.pointer_to_a_function();
        }
        let name = self.name()?;
        let mut declared = match stars.is_empty() {
            true => shared.declared.clone(),
            false => c_types::pointer(Some(format!("{} {stars}", shared.spelling))),
        };
        if self.tokens.peek() == ":" {
            return self.bit_field(
                Member { is_constant, ..Member::new(name, declared) },
                shared.is_an_enumeration,
            );
        }
        while let open @ "[" = self.tokens.peek() {
            self.tokens.next();
            let len = self.tokens.close(open).map_err(|_| open)?;
            declared = declared.times(self.definitions.dimension(len));
        }
        let member = Member { is_constant, ..Member::new(name, declared) };
        let is_scalar =
            member.shape == Shape::Unknown && (shared.is_an_enumeration || !stars.is_empty());
        Ok(if is_scalar { Member { shape: Shape::Scalar, ..member } } else { member })
    }

    fn pointer_to_a_function(&mut self) -> Understood<'a, Member<'a>> {
        let open = self.tokens.pull();
        self.expect("*").map_err(|_| open)?;
        let is_constant = self.qualifiers();
        let name = self.name()?;
        self.expect(")")?;
        self.expect("(")?;
        self.tokens.close(open).map_err(|_| open)?;
        Ok(Member {
            name,
            element: c_types::pointer(None).element,
            shape: Shape::Scalar,
            is_constant,
        })
    }

    /// Reads the width of a bit-field. `tokens` are at its colon.
    fn bit_field(
        &mut self,
        member: Member<'a>,
        is_an_enumeration: bool,
    ) -> Understood<'a, Member<'a>> {
        let colon = self.tokens.pull();
        let (text, first) = (self.tokens.rest, self.tokens.peek());
        while !is_among(", ; = { }", self.tokens.peek()) && self.tokens.next().is_some() {}
        let width = self.definitions.dimension(span(text, text, self.tokens.rest)).len;
        let widest =
            if let Kind::Wrapping(known) = member.element.kind { known.bits() } else { 64 };
        let bits = width.and_then(|it| it.try_into().ok()).filter(|it| (1..=widest).contains(it));
        if matches!(member.element.kind, Kind::Record | Kind::Float { .. }) {
            return Err(colon);
        }
        let element = member.element.into_a_bit_field(bits.ok_or(first)?, is_an_enumeration);
        Ok(Member { element, shape: Shape::Scalar, ..member })
    }
}
