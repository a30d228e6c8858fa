//! Translates the LaTeX of arithmetic into plain text.

use super::spelling::push_fraction;

/// What an open `{` began.
#[derive(Clone, Copy)]
enum Group {
    Bracket,
    /// The argument of a command that only changes the type.
    Styled,
    Radicand,
    Numerator,
    Denominator,
}

struct Translator<'a> {
    rest: &'a str,
    plain: String,
    groups: Vec<Group>,
}

/// A command that isn't known stays as it is, for the parser to refuse.
pub(super) fn without_latex(text: &str) -> String {
    let mut translator = Translator { rest: text, plain: String::new(), groups: Vec::new() };
    while let Some(next) = translator.take() {
        match next {
            '\\' => translator.command(),
            '{' if translator.skip(",}") => translator.plain.push(','),
            '{' => {
                translator.groups.push(Group::Bracket);
                translator.plain.push('{');
            }
            '}' => {
                let group = translator.groups.pop().unwrap_or(Group::Bracket);
                translator.close(group);
            }
            // A space, so that dropping something never joins two numbers into one.
            '$' | '~' | '&' => translator.plain.push(' '),
            _ => translator.plain.push(next),
        }
    }
    translator.plain
}

impl Translator<'_> {
    fn take(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn skip(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).inspect(|rest| self.rest = rest).is_some()
    }

    fn command(&mut self) {
        let letters = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let length =
            if letters > 0 { letters } else { self.rest.chars().next().map_or(0, char::len_utf8) };
        let (name, rest) = self.rest.split_at(length);
        self.rest = rest;
        match name {
            "times" | "cdot" | "ast" | "*" => self.plain.push('*'),
            "div" => self.plain.push('/'),
            "{" | "}" => self.plain += name,
            "lbrack" => self.plain.push('['),
            "rbrack" => self.plain.push(']'),
            "\\" | "newline" | "therefore" => self.plain.push('\n'),
            "to" | "rightarrow" | "Rightarrow" | "implies" => self.plain.push('→'),
            "frac" | "dfrac" | "tfrac" | "cfrac" => self.fraction(),
            // With an index in square brackets it is some other root.
            "sqrt" if !self.rest.trim_start().starts_with('[') => {
                self.plain += "sqrt(";
                self.open(Group::Radicand);
            }
            "text" | "textbf" | "textit" | "textrm" | "texttt" | "mathrm" | "mathbf" | "mathit"
            | "boldsymbol" | "boxed" | "fbox" | "mbox" => {
                self.plain.push(' ');
                self.open(Group::Styled);
            }
            "begin" | "end" if let Some(rest) = after_environment(self.rest) => {
                self.rest = rest;
                self.plain.push('\n');
            }
            "left" | "right" | "big" | "Big" | "bigg" | "Bigg" | "bigl" | "bigr" | "Bigl"
            | "Bigr" | "biggl" | "biggr" | "Biggl" | "Biggr"
                if !self.rest.starts_with(|next: char| next.is_ascii_digit() || next == '.') => {}
            "," | ";" | ":" | "!" | " " | "(" | ")" | "[" | "]" | "quad" | "qquad"
            | "displaystyle" | "checkmark" => self.plain.push(' '),
            _ => self.plain.extend(["\\", name]),
        }
    }

    fn fraction(&mut self) {
        let before = self.plain.trim_end_matches([' ', '{', '}']);
        if before.ends_with(char::is_numeric)
            && let Some((top, rest)) = whole_argument(self.rest)
            && let Some((bottom, rest)) = whole_argument(rest)
        {
            if self.plain[before.len()..].contains(['{', '}']) {
                // It prints as a mixed number, but the braces would be read as a product.
                self.plain += "\\frac";
                return;
            }
            push_fraction(&mut self.plain, &format!("{top}/{bottom}"));
            self.rest = rest;
        } else {
            self.plain += "((";
            self.open(Group::Numerator);
        }
    }

    /// Starts a command's argument, which is a group or, as in `\frac12`, one character.
    fn open(&mut self, group: Group) {
        self.rest = self.rest.trim_start();
        match self.take() {
            Some('{') => self.groups.push(group),
            Some(only) => {
                self.plain.push(only);
                self.close(group);
            }
            None => {}
        }
    }

    fn close(&mut self, group: Group) {
        match group {
            Group::Bracket => self.plain.push('}'),
            Group::Styled => self.plain.push(' '),
            Group::Radicand => self.plain.push(')'),
            Group::Numerator => {
                self.plain += ")/(";
                self.open(Group::Denominator);
            }
            Group::Denominator => self.plain += "))",
        }
    }
}

/// The digits of an argument that holds nothing else, and what follows it.
fn whole_argument(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let Some(group) = text.strip_prefix('{').map(str::trim_start) else {
        return text.starts_with(|next: char| next.is_ascii_digit()).then(|| text.split_at(1));
    };
    let (digits, rest) = group.split_at(group.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits, rest.trim_start().strip_prefix('}')?)).filter(|_| !digits.is_empty())
}

/// What follows the name of an environment that only lays out equations.
fn after_environment(text: &str) -> Option<&str> {
    let name = text.strip_prefix('{')?;
    ["aligned", "align", "gathered", "gather", "equation", "split"].into_iter().find_map(|known| {
        let rest = name.strip_prefix(known)?;
        rest.strip_prefix('*').unwrap_or(rest).strip_prefix('}')
    })
}
