//! The look-up's function in C: its signature, its early returns and its statements.

use super::writer::{Writer, literal};
use super::{File, comment, spelling};
use crate::pack::emit::text::{HOT, indent};
use crate::pack::ir::{Graph, Otherwise, Rounds, Type};
use alloc::{format, string::String, vec::Vec};

/// Whether the parameters are `unsigned`, since a narrower type would truncate a caller's index.
pub fn takes_unsigned(file: &File) -> bool {
    let is_narrow = matches!(file.index_type(), Type::U8 | Type::U16);
    file.signature.index.is_none() && is_narrow && !file.look_up.shape.fills(None)
}

pub fn result_type(file: &File) -> String {
    if let Some(names) = file.names {
        return file.c_type_of(names);
    }
    file.signature.declared.map_or_else(|| spelling(file.result_type()), String::from)
}

fn signature(file: &File) -> String {
    let index = if takes_unsigned(file) { "unsigned".into() } else { spelling(file.index_type()) };
    let parameters: Vec<String> =
        file.parameters().map(|(name, _)| format!("{index} {name}")).collect();
    format!("{} {}({})", result_type(file), file.name, parameters.join(", "))
}

pub fn prototype(file: &File) -> String {
    format!("#ifdef __cplusplus\nextern \"C\"\n#endif\n{};\n", signature(file))
}

pub fn definition(file: &File) -> String {
    let statements = match &file.look_up.rolled {
        Some((rounds, body)) => in_a_loop(file, body, *rounds),
        None => Writer::new(file, &file.look_up.graph).statements(),
    };
    let (before, linkage) = match file.c.is_external {
        true if file.c.header.is_some() => (String::new(), String::new()),
        true => (prototype(file) + "\n", String::new()),
        false => (String::new(), file.c_linkage() + " "),
    };
    let (summary, body) = (comment(&file.summary), indent(&(early_returns(file) + &statements)));
    format!("{before}{summary}{linkage}{} {{\n{body}}}\n", signature(file))
}

fn early_returns(file: &File) -> String {
    let index = file.signature.parameters[0];
    let most = if takes_unsigned(file) { Type::U32 } else { file.index_type() }.int().range().max;
    let as_the_result = |code: String| match (file.signature.declared, file.result_type()) {
        (None, Type::Bool) => format!("{code} != 0"),
        _ => format!("({}){code}", result_type(file)),
    };
    let mut statements = String::new();
    if let Some(hot) = &file.look_up.hot {
        let read = Writer::new(file, &file.look_up.graph).hot_result(hot, index);
        let test = format!("{index} <= {}", hot.len - 1);
        let test = if hot.len as i128 <= most { format!("{index} < {}", hot.len) } else { test };
        statements += &format!("{}if ({test}) return {read};\n", comment(HOT));
    }
    let is_past = |(name, end): (&str, i128)| {
        format!("{name} >= {}", literal(end, end > i64::MAX.into()).code.text)
    };
    let tests: Vec<String> =
        file.parameters().filter(|&(_, end)| end <= most).map(is_past).collect();
    let otherwise = match (file.look_up.otherwise, file.signature.declared, file.result_type()) {
        (Otherwise::Value(value), None, Type::Bool) => format!("{}", value != 0),
        (Otherwise::Value(0), ..) => "0".into(),
        (Otherwise::Value(value), None, _) => literal(value, false).code.text,
        (Otherwise::Value(value), ..) => as_the_result(literal(value, false).code.text),
        (Otherwise::Index, None, result) if result == file.index_type() => index.into(),
        (Otherwise::Index, ..) => as_the_result(index.into()),
    };
    let otherwise = match (file.names, file.look_up.otherwise) {
        (Some(names), Otherwise::Value(number)) if !tests.is_empty() => {
            file.c_name_of(names, number)
        }
        _ => otherwise,
    };
    if !tests.is_empty() {
        statements += &format!("if ({}) return {otherwise};\n", tests.join(" || "));
    }
    statements
}

fn in_a_loop(file: &File, body: &Graph, Rounds { count, stride }: Rounds) -> String {
    let (index, index_type) = (file.signature.parameters[0], spelling(file.index_type()));
    let (result, writer) = (result_type(file), Writer::new(file, body));
    let round = format!(
        "{}answer = ({result})(answer ^ {});\n{index} = ({index_type})({index} >> {stride});\n",
        writer.declarations(),
        writer.term(),
    );
    format!(
        "{result} answer = 0;\nuint8_t round;\n\
         for (round = 0; round < {count}; round++) {{\n{}}}\nreturn answer;\n",
        indent(&round)
    )
}
