//! A look-up's function in C. In each block, the declarations come before the statements.

use super::literal::literal;
use super::signature::prototype;
use super::writer::{Block, Writer};
use super::{Function, comment, spelling};
use crate::pack::emit::text::{HOT, indent};
use crate::pack::ir::{Graph, Otherwise, Rounds, Type};
use alloc::{format, string::String, vec::Vec};

/// A condition, and its opposite.
struct Test {
    holds: String,
    fails: String,
}

pub fn definition(function: &Function) -> String {
    let block = match &function.look_up.rolled {
        Some((rounds, body)) => in_a_loop(function, body, *rounds),
        None => Writer::new(function, &function.look_up.graph).block(),
    };
    let body = behind_the_tests(function, &block);
    define(function, &function.summary, &function.c_signature(), &body)
}

/// A function with this `signature` and `body`, and with the linkage of `function`.
pub fn define(function: &Function, summary: &str, signature: &str, body: &str) -> String {
    let (before, linkage) = match function.is_external() {
        true if function.c.header.is_some() => (String::new(), String::new()),
        true => (prototype(signature) + "\n", String::new()),
        false => (String::new(), function.c_linkage() + " "),
    };
    format!("{before}{}{linkage}{signature} {{\n{}}}\n", comment(summary), indent(body))
}

/// The function's whole body: `block`, with the tests for a hot index and for one that is out of
/// range.
fn behind_the_tests(function: &Function, block: &Block) -> String {
    let code = format!("{}{}", block.declarations, block.statements);
    let nested = |condition: &str| format!("if ({condition}) {{\n{}}}\n", indent(&code));
    let (hot, range) = (hot_test(function), range_test(function));
    let hot_return = hot.as_ref().map_or(String::new(), |(is_hot, result)| {
        format!("{}if ({}) return {result};\n", comment(HOT), is_hot.holds)
    });
    match (hot, range) {
        (_, Some((is_in_range, default))) if block.declarations.is_empty() => {
            format!("{hot_return}if ({}) return {default};\n{code}", is_in_range.fails)
        }
        (_, Some((is_in_range, default))) => {
            format!("{hot_return}{}return {default};\n", nested(&is_in_range.holds))
        }
        (Some((is_hot, result)), None) if !block.declarations.is_empty() => {
            format!("{}{}return {result};\n", nested(&is_hot.fails), comment(HOT))
        }
        (_, None) => hot_return + &code,
    }
}

/// The test for a hot index, and the result if it holds.
fn hot_test(function: &Function) -> Option<(Test, String)> {
    let (hot, index) = (function.look_up.hot.as_ref()?, function.signature.parameters[0]);
    let (len, last) = (hot.len, hot.len - 1);
    let test = match len as i128 <= function.greatest_index() {
        true => Test { holds: format!("{index} < {len}"), fails: format!("{index} >= {len}") },
        false => Test { holds: format!("{index} <= {last}"), fails: format!("{index} > {last}") },
    };
    Some((test, Writer::new(function, &function.look_up.graph).hot_result(hot, index)))
}

/// The test that the parameters are in range, and the result if they are not. It is `None` if their
/// type leaves no doubt.
fn range_test(function: &Function) -> Option<(Test, String)> {
    let limits = || function.limits().filter(|&(_, end)| end <= function.greatest_index());
    let compared = |symbol: &str, joint: &str| {
        let compare = |(name, end): (&str, i128)| {
            format!("{name} {symbol} {}", literal(function, end, false).text)
        };
        limits().map(compare).collect::<Vec<_>>().join(joint)
    };
    limits().next()?;
    Some((Test { holds: compared("<", " && "), fails: compared(">=", " || ") }, default(function)))
}

/// The result for an index that is out of range.
fn default(function: &Function) -> String {
    let (index, is_declared) =
        (function.signature.parameters[0], function.signature.declared.is_some());
    let is_bool = !is_declared && function.result_type() == Type::Bool;
    let cast = |code: &str| format!("({}){code}", function.c_result_type());
    match (function.look_up.otherwise, function.names) {
        (Otherwise::Value(number), Some(names)) => function.c_name_of(names, number),
        (Otherwise::Value(value), _) if is_bool => format!("{}", value != 0),
        (Otherwise::Value(value), _) if value != 0 && is_declared => {
            cast(&literal(function, value, false).text)
        }
        (Otherwise::Value(value), _) => literal(function, value, false).text,
        (Otherwise::Index, _) if is_bool => format!("{index} != 0"),
        (Otherwise::Index, _) if is_declared || function.result_type() != function.index_type() => {
            cast(index)
        }
        (Otherwise::Index, _) => index.into(),
    }
}

fn in_a_loop(function: &Function, body: &Graph, Rounds { count, stride }: Rounds) -> Block {
    let (index, index_type) = (function.signature.parameters[0], spelling(function.index_type()));
    let (result, writer) = (function.c_result_type(), Writer::new(function, body));
    let round = format!(
        "{}answer = ({result})(answer ^ {});\n{index} = ({index_type})({index} >> {stride});\n",
        writer.declarations(),
        writer.term(),
    );
    Block {
        declarations: format!("{result} answer = 0;\nuint8_t round;\n"),
        statements: format!(
            "for (round = 0; round < {count}; round++) {{\n{}}}\nreturn answer;\n",
            indent(&round)
        ),
    }
}
