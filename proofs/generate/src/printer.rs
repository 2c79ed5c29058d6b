//! Prints extracted code as Rust. It is trusted, so it knows nothing of cubes and has few rules:
//!
//! - `bool`, `nat` and `option` are `bool`, `usize` and `Option`. A number is only ever a constant or counted down.
//! - A `list` is a slice, or a `Vec` where a function returns one.
//! - A type with no fields is an enum, a record of like fields is an array, and any other record is a struct.
//! - A match on an enum that only picks a constant, or a field of an array, is an index.
//! - A function's call of itself, as its last act, is a loop.
//!
//! It panics on whatever else it meets.

use std::collections::BTreeMap;

use crate::extracted::{Arm, Constructor, Declaration, Definition, Expression, Function, Pattern, Type};

const HEADER: &str = "\
//! The proved code: the functions that `proofs/Guarantees.v` speaks of, extracted by Coq and printed as Rust.
//!
//! Do not edit it. `make -C proofs update` generates it, and `make prove` fails if it differs.

// @generated
#![allow(clippy::all)]
";

const BUILT_IN: [&str; 4] = ["bool", "nat", "option", "list"];

/// The text of the Rust module, before formatting.
pub fn rust(declarations: &[Declaration]) -> String {
    let mut printer = Printer::default();
    let items: Vec<_> = declarations.iter().map(|declaration| printer.declare(declaration)).collect();
    format!("{HEADER}\n{}", items.join("\n\n"))
}

/// What has been declared so far. Extraction gives no two things the same name.
#[derive(Default)]
struct Printer<'a> {
    aliases: BTreeMap<&'a str, &'a Type>,
    signatures: BTreeMap<&'a str, &'a Type>,
    /// Each enum's constructors, in order.
    enums: Vec<Vec<&'a str>>,
    /// The constructors of the records that are arrays.
    arrays: Vec<&'a str>,
}

/// The function whose result is being printed.
struct Enclosing<'a> {
    name: &'a str,
    parameters: &'a [String],
    result: &'a Type,
}

impl<'a> Printer<'a> {
    fn declare(&mut self, declaration: &'a Declaration) -> String {
        match declaration {
            Declaration::Inductive { name, .. } if BUILT_IN.contains(&name.as_str()) => String::new(),
            Declaration::Inductive { name, argnames, constructors } => self.inductive(name, argnames, constructors),
            Declaration::Alias { name, value } => {
                self.aliases.insert(name, value);
                String::new()
            }
            Declaration::Term(definition) | Declaration::Recursive { fixlist: [definition] } => {
                self.signatures.insert(&definition.name, &definition.signature);
                self.definition(definition)
            }
        }
    }

    fn inductive(&mut self, name: &str, parameters: &[String], constructors: &'a [Constructor]) -> String {
        let name = capitalised(name);
        if constructors.iter().all(|constructor| constructor.argtypes.is_empty()) {
            let variants: Vec<_> = constructors.iter().map(|constructor| constructor.name.as_str()).collect();
            let listed = variants.join(", ");
            self.enums.push(variants);
            return format!("#[derive(Clone, Copy)] pub enum {name} {{ {listed} }} use {name}::*;");
        }
        let [Constructor { name: constructor, argtypes: fields }] = constructors else {
            panic!("{name} is neither an enum nor a record");
        };
        if fields.iter().all(|field| *field == fields[0]) {
            self.arrays.push(constructor);
            let (parameters, field) = (parameters.join(", "), self.kind(&fields[0], "&'static "));
            return format!("type {name}<{parameters}> = [{field}; {}];", fields.len());
        }
        let fields = commas(fields, |field| format!("pub {}", self.kind(field, "&'static ")));
        format!("#[derive(Clone, Copy)] pub struct {name}({fields});")
    }

    fn definition(&self, Definition { name, signature, value: Function { argnames, body } }: &Definition) -> String {
        if argnames.is_empty() {
            return format!("pub const {}: {} = {};", name.to_uppercase(), self.kind(signature, "&"), self.value(body));
        }
        let (kinds, result) = split_arrows(signature);
        assert_eq!(kinds.len(), argnames.len(), "{name} does not name all its arguments");
        let generics = if is_generic(signature) { "<T1: Copy>" } else { "" };
        let mut text = self.last_act(body, &Enclosing { name, parameters: argnames, result });
        let mut mutable = "";
        if text.contains("continue }") {
            (text, mutable) = (format!("loop {{ return {text}; }}"), "mut ");
        }
        let parameters =
            commas(argnames.iter().zip(kinds), |(name, kind)| format!("{mutable}{name}: {}", self.kind(kind, "&")));
        format!("#[inline] pub fn {name}{generics}({parameters}) -> {} {{ {text} }}", self.kind(result, "Vec"))
    }

    /// A type, with its lists behind the reference `holder`, or in a `Vec`.
    fn kind(&self, kind: &Type, holder: &str) -> String {
        match kind {
            Type::Parameter { name } => name.clone(),
            Type::Generic { name } => format!("T{name}"),
            Type::Arrow { left, right } => format!("impl Fn({}) -> {}", self.kind(left, "&"), self.kind(right, "Vec")),
            Type::Named { name, args } => match (name.as_str(), commas(args, |arg| self.kind(arg, holder))) {
                (alias, _) if self.aliases.contains_key(alias) => self.kind(self.aliases[alias], holder),
                ("bool", _) => "bool".to_owned(),
                ("nat", _) => "usize".to_owned(),
                ("list", item) if holder == "Vec" => format!("Vec<{item}>"),
                ("list", item) => format!("{holder}[{item}]"),
                (name, args) if args.is_empty() => capitalised(name),
                (name, args) => format!("{}<{args}>", capitalised(name)),
            },
        }
    }

    /// An expression whose value the function returns.
    fn last_act(&self, expression: &Expression, function: &Enclosing) -> String {
        match expression {
            Expression::Let { name, nameval, body } => {
                assert!(!function.parameters.contains(name), "{name} hides a parameter");
                format!("{{ let {name} = {}; {} }}", self.value(nameval), self.last_act(body, function))
            }
            Expression::Match { expr, cases } => {
                let hides = |arm: &Arm| bound_by(&arm.pat).iter().any(|name| function.parameters.contains(name));
                assert!(!cases.iter().any(hides), "a pattern hides a parameter of {}", function.name);
                self.choice(expr, cases, &|body| self.last_act(body, function))
            }
            Expression::Apply { func, args } if matches!(&**func, Expression::Global { name } if name == function.name) =>
            {
                format!("{{ ({}) = ({}); continue }}", function.parameters.join(", "), self.values(args))
            }
            _ => self.owned(expression, function.result),
        }
    }

    /// An expression of type `kind`, with any list in it as a `Vec`.
    fn owned(&self, expression: &Expression, kind: &Type) -> String {
        let Type::Named { name: kind_name, args: inner } = kind else { return self.value(expression) };
        match (kind_name.as_str(), constructed(expression)) {
            ("option", Some(("Some", [content]))) => format!("Some({})", self.owned(content, &inner[0])),
            ("list", Some(("Nil", []))) => "Vec::new()".to_owned(),
            ("list", Some(("Cons", [head, tail]))) => {
                format!("[&[{}], &{}[..]].concat()", self.value(head), self.value(tail))
            }
            ("list", _) if !matches!(expression, Expression::Apply { .. }) => {
                format!("{}.to_vec()", self.value(expression))
            }
            _ => self.value(expression),
        }
    }

    fn value(&self, expression: &Expression) -> String {
        match expression {
            Expression::Variable { name } => name.clone(),
            Expression::Global { name } => name.to_uppercase(),
            Expression::Construct { name, args } => match name.as_str() {
                "True" | "False" => name.to_lowercase(),
                "O" | "S" => unrolled(expression, "S", "O").len().to_string(),
                "Nil" | "Cons" => {
                    format!("&[{}]", commas(unrolled(expression, "Cons", "Nil"), |item| self.value(item)))
                }
                _ => self.applied(name, self.values(args)),
            },
            Expression::Apply { func, args } => match &**func {
                Expression::Variable { name } => format!("{name}({})", self.values(args)),
                Expression::Global { name } => {
                    let (kinds, _) = split_arrows(self.signatures[name.as_str()]);
                    assert_eq!(kinds.len(), args.len(), "{name} is not given all its arguments");
                    // A list may have come from a call, as a `Vec`.
                    let is_list = |kind: &Type| matches!(kind, Type::Named { name, .. } if name == "list");
                    let lent = |arg, kind| if is_list(kind) && constructed(arg).is_none() { "&" } else { "" };
                    format!(
                        "{name}({})",
                        commas(args.iter().zip(kinds), |(arg, kind)| lent(arg, kind).to_owned() + &self.value(arg))
                    )
                }
                _ => panic!("only a named function can be called"),
            },
            Expression::Lambda(Function { argnames, body }) => {
                format!("|{}| {}", argnames.join(", "), self.value(body))
            }
            Expression::Let { name, nameval, body } => {
                format!("{{ let {name} = {}; {} }}", self.value(nameval), self.value(body))
            }
            Expression::Match { expr, cases } => self.choice(expr, cases, &|body| self.value(body)),
        }
    }

    fn values(&self, expressions: &[Expression]) -> String {
        commas(expressions, |expression| self.value(expression))
    }

    /// A constructor with its fields, in an expression or a pattern.
    fn applied(&self, constructor: &str, fields: String) -> String {
        match constructor {
            _ if self.arrays.contains(&constructor) => format!("[{fields}]"),
            _ if fields.is_empty() => constructor.to_owned(),
            _ => format!("{constructor}({fields})"),
        }
    }

    fn choice(&self, subject: &Expression, arms: &[Arm], body: &dyn Fn(&Expression) -> String) -> String {
        let subject = self.value(subject);
        if self.covers_an_enum(arms) && arms.iter().all(|arm| is_constant(&arm.body)) {
            return format!("(const {{ &[{}] }})[{subject} as usize]", commas(arms, |arm| body(&arm.body)));
        }
        if let Some(index) = self.picked_field(arms) {
            return format!("{subject}[{index} as usize]");
        }
        let arms = commas(arms, |Arm { pat, body: result }| match pat {
            Pattern::Anything => format!("_ => {}", body(result)),
            Pattern::Constructor { name, argnames } => match (name.as_str(), &argnames[..]) {
                ("True" | "False", []) => format!("{} => {}", name.to_lowercase(), body(result)),
                ("O", []) => format!("0 => {}", body(result)),
                ("S", [less]) => format!("{less} @ 1.. => {{ let {less} = {less} - 1; {} }}", body(result)),
                ("Nil", []) => format!("[] => {}", body(result)),
                ("Cons", [head, tail]) => format!("&[{head}, ref {tail} @ ..] => {}", body(result)),
                _ => format!("{} => {}", self.applied(name, argnames.join(", ")), body(result)),
            },
        });
        format!("match {subject} {{ {arms} }}")
    }

    /// Whether there is one arm for each constructor of an enum, in the order of their numbers.
    fn covers_an_enum(&self, arms: &[Arm]) -> bool {
        let matched =
            |(arm, variant): (&Arm, &&str)| matches!(&arm.pat, Pattern::Constructor { name, .. } if name == variant);
        self.enums.iter().any(|variants| variants.len() == arms.len() && arms.iter().zip(variants).all(matched))
    }

    /// The variable `i`, if these arms open an array and return its k-th field when `i` is the k-th of an enum.
    fn picked_field<'b>(&self, arms: &'b [Arm]) -> Option<&'b str> {
        let [Arm { pat: Pattern::Constructor { name, argnames }, body: Expression::Match { expr, cases } }] = arms
        else {
            return None;
        };
        let Expression::Variable { name: index } = &**expr else { return None };
        let picks = |(arm, field): (&Arm, &String)| matches!(&arm.body, Expression::Variable { name } if name == field);
        let in_step = cases.len() == argnames.len() && cases.iter().zip(argnames).all(picks);
        (self.arrays.contains(&name.as_str()) && !argnames.contains(index) && self.covers_an_enum(cases) && in_step)
            .then_some(index)
    }
}

/// A function's parameters, and its result.
fn split_arrows(mut kind: &Type) -> (Vec<&Type>, &Type) {
    let mut parameters = Vec::new();
    while let Type::Arrow { left, right } = kind {
        parameters.push(&**left);
        kind = right;
    }
    (parameters, kind)
}

fn is_generic(kind: &Type) -> bool {
    match kind {
        Type::Arrow { left, right } => is_generic(left) || is_generic(right),
        Type::Named { args, .. } => args.iter().any(is_generic),
        Type::Parameter { .. } | Type::Generic { .. } => true,
    }
}

fn is_constant(expression: &Expression) -> bool {
    constructed(expression).is_some_and(|(_, fields)| fields.iter().all(is_constant))
}

fn constructed(expression: &Expression) -> Option<(&str, &[Expression])> {
    match expression {
        Expression::Construct { name, args } => Some((name, args)),
        _ => None,
    }
}

fn bound_by(pattern: &Pattern) -> &[String] {
    match pattern {
        Pattern::Constructor { argnames, .. } => argnames,
        Pattern::Anything => &[],
    }
}

/// The first field of each `link` in a list or a number that is written out to its `end`.
fn unrolled<'a>(mut expression: &'a Expression, link: &str, end: &str) -> Vec<&'a Expression> {
    let mut items = Vec::new();
    loop {
        match constructed(expression) {
            Some((name, [])) if name == end => return items,
            Some((name, fields @ [.., rest])) if name == link => {
                items.push(&fields[0]);
                expression = rest;
            }
            _ => panic!("{link} is applied to something that is not written out"),
        }
    }
}

fn commas<T>(items: impl IntoIterator<Item = T>, print: impl FnMut(T) -> String) -> String {
    items.into_iter().map(print).collect::<Vec<_>>().join(", ")
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}
