//! sed's commands `s`, `d` and `p`, with addresses.

use regex_bites::{Captures, Regex, RegexBuilder};

use crate::{MAX_OUTPUT, Output, Sed};

struct Command {
    first: Option<Address>,
    last: Option<Address>,
    is_negated: bool,
    /// Whether the first address has matched, and the last not yet.
    is_in_range: bool,
    action: Action,
}

enum Address {
    Line(usize),
    LastLine,
    Pattern(Regex),
}

enum Action {
    Delete,
    Print,
    Substitute(Substitution),
}

struct Substitution {
    pattern: Regex,
    replacement: String,
    /// Which match is the first to be replaced, from 1.
    occurrence: usize,
    is_global: bool,
    prints: bool,
}

struct Line {
    text: String,
    number: usize,
    is_last: bool,
}

const TOO_LONG: &str = "the output is too long";

pub fn run(options: &Sed, input: &str) -> Output {
    let commands = Parser { rest: &options.script, extended: options.extended }.commands();
    match commands.and_then(|mut commands| edit(&mut commands, input, options.quiet)) {
        Ok(stdout) => Output { stdout, ..Output::default() },
        Err(message) => Output { stdout: String::new(), stderr: format!("sed: {message}\n"), status: 1 },
    }
}

fn edit(commands: &mut [Command], input: &str, is_quiet: bool) -> Result<String, String> {
    let mut output = String::new();
    let count = input.split_terminator('\n').count();
    let mut printed_last = false;
    'lines: for (text, number) in input.split_terminator('\n').zip(1..) {
        let mut line = Line { text: text.into(), number, is_last: number == count };
        let mut print = |line: &Line| {
            output.extend([&line.text, "\n"]);
            printed_last = line.is_last;
            if output.len() > MAX_OUTPUT { Err(TOO_LONG) } else { Ok(()) }
        };
        for command in commands.iter_mut() {
            if command.selects(&line) == command.is_negated {
                continue;
            }
            match &command.action {
                Action::Delete => continue 'lines,
                Action::Print => print(&line)?,
                Action::Substitute(substitution) => {
                    if substitution.apply(&mut line.text)? && substitution.prints {
                        print(&line)?;
                    }
                }
            }
        }
        if !is_quiet {
            print(&line)?;
        }
    }
    if printed_last && !input.ends_with('\n') {
        output.pop();
    }
    Ok(output)
}

impl Command {
    fn selects(&mut self, line: &Line) -> bool {
        let Some(first) = &self.first else { return true };
        let was_in_range = self.is_in_range;
        if !was_in_range && !first.matches(line) {
            return false;
        }
        self.is_in_range = match &self.last {
            None => false,
            Some(Address::Line(last)) => line.number < *last,
            Some(last) => !was_in_range || !last.matches(line),
        };
        true
    }
}

impl Address {
    fn matches(&self, line: &Line) -> bool {
        match self {
            Address::Line(number) => *number == line.number,
            Address::LastLine => line.is_last,
            Address::Pattern(pattern) => pattern.is_match(&line.text),
        }
    }
}

impl Substitution {
    /// Says whether anything matched.
    fn apply(&self, line: &mut String) -> Result<bool, &'static str> {
        let mut edited = String::new();
        let mut copied = None;
        let wanted = if self.is_global { usize::MAX } else { 1 };
        for captures in self.pattern.captures_iter(line).skip(self.occurrence - 1).take(wanted) {
            let Some(whole) = captures.get(0) else { continue };
            edited += &line[copied.replace(whole.end()).unwrap_or(0)..whole.start()];
            self.expand(&captures, &mut edited)?;
        }
        if let Some(end) = copied {
            *line = edited + &line[end..];
        }
        Ok(copied.is_some())
    }

    fn expand(&self, captures: &Captures, into: &mut String) -> Result<(), &'static str> {
        let group = |number: u32| captures.get(number as usize).map_or("", |group| group.as_str());
        let mut chars = self.replacement.chars();
        while let Some(c) = chars.next() {
            match (c, if c == '\\' { chars.next() } else { None }) {
                ('&', _) => into.push_str(group(0)),
                (_, Some('n')) => into.push('\n'),
                (_, Some('t')) => into.push('\t'),
                (_, Some(escaped)) => match escaped.to_digit(10) {
                    Some(number) => into.push_str(group(number)),
                    None => into.push(escaped),
                },
                (_, None) => into.push(c),
            }
            if into.len() > MAX_OUTPUT {
                return Err(TOO_LONG);
            }
        }
        Ok(())
    }
}

struct Parser<'a> {
    rest: &'a str,
    extended: bool,
}

impl Parser<'_> {
    fn eat(&mut self, wanted: char) -> bool {
        let Some(rest) = self.rest.trim_start_matches(' ').strip_prefix(wanted) else { return false };
        self.rest = rest;
        true
    }

    fn next(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn number(&mut self) -> Option<usize> {
        let (digits, rest) =
            self.rest.split_at(self.rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(self.rest.len()));
        self.rest = rest;
        digits.parse().ok()
    }

    fn commands(mut self) -> Result<Vec<Command>, String> {
        let mut commands = Vec::new();
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t', '\n', ';']);
            if self.rest.is_empty() {
                return Ok(commands);
            }
            let first = self.address()?;
            let last = if self.eat(',') { self.address()? } else { None };
            let is_negated = self.eat('!');
            self.rest = self.rest.trim_start_matches(' ');
            let action = match self.next().ok_or("missing command")? {
                'd' => Action::Delete,
                'p' => Action::Print,
                's' => Action::Substitute(self.substitution()?),
                other => {
                    return Err(format!("the playground has the commands s, d and p, and not `{other}'"));
                }
            };
            commands.push(Command { first, last, is_negated, is_in_range: false, action });
        }
    }

    fn address(&mut self) -> Result<Option<Address>, String> {
        if self.eat('$') {
            return Ok(Some(Address::LastLine));
        }
        if !self.eat('/') {
            return Ok(self.number().map(Address::Line));
        }
        let pattern = self.through('/').ok_or("unterminated address regex")?;
        Ok(Some(Address::Pattern(self.compile(&pattern, false)?)))
    }

    /// The text up to the next delimiter that is not escaped.
    fn through(&mut self, delimiter: char) -> Option<String> {
        let mut text = String::new();
        loop {
            match self.next()? {
                c if c == delimiter => return Some(text),
                '\\' if self.rest.starts_with(delimiter) => text.extend(self.next()),
                '\\' => text.extend(['\\', self.next()?]),
                c => text.push(c),
            }
        }
    }

    fn substitution(&mut self) -> Result<Substitution, String> {
        const UNTERMINATED: &str = "unterminated `s' command";
        let delimiter = self.next().ok_or(UNTERMINATED)?;
        let pattern = self.through(delimiter).ok_or(UNTERMINATED)?;
        let replacement = self.through(delimiter).ok_or(UNTERMINATED)?;
        let (flags, rest) = self.rest.split_at(self.rest.find([';', '\n']).unwrap_or(self.rest.len()));
        self.rest = rest;
        let occurrence = match flags.trim_matches(['g', 'p', 'i', 'I', ' ']) {
            "" => 1,
            number => number.parse().ok().filter(|number| *number > 0).ok_or("unknown option to `s'")?,
        };
        let pattern = self.compile(&pattern, flags.contains(['i', 'I']))?;
        for escape in replacement.split(r"\\").flat_map(|part| part.split('\\').skip(1)) {
            match escape.chars().next() {
                Some(digit @ '1'..='9') if digit as usize - '0' as usize >= pattern.captures_len() => {
                    return Err(format!("invalid reference \\{digit} on `s' command's RHS"));
                }
                Some(case @ ('U' | 'L' | 'u' | 'l' | 'E')) => {
                    return Err(format!("the playground has no \\{case}"));
                }
                _ => {}
            }
        }
        Ok(Substitution {
            pattern,
            replacement,
            occurrence,
            is_global: flags.contains('g'),
            prints: flags.contains('p'),
        })
    }

    fn compile(&self, pattern: &str, ignores_case: bool) -> Result<Regex, String> {
        if pattern.is_empty() {
            return Err("no previous regular expression".into());
        }
        let built =
            RegexBuilder::new(&from_posix(pattern, self.extended)).case_insensitive(ignores_case).build();
        built.map_err(|error| format!("invalid pattern `{pattern}': {error}"))
    }
}

/// A POSIX pattern in the library's syntax. In the basic form, a backslash turns some operators on instead of off.
fn from_posix(pattern: &str, extended: bool) -> String {
    let is_swapped = |c: char| !extended && "|(){}+?".contains(c);
    let mut translated = String::new();
    let mut chars = pattern.chars().peekable();
    while let Some(c) = chars.next() {
        let is_first =
            translated.is_empty() || translated.ends_with(['(', '|']) && !translated.ends_with(r"\(");
        match c {
            '\\' => match chars.next() {
                Some(escaped) if is_swapped(escaped) => translated.push(escaped),
                escaped => translated.extend(['\\'].into_iter().chain(escaped)),
            },
            '*' if is_first => translated += r"\*",
            '^' if !extended && !is_first && !translated.ends_with('[') => translated += r"\^",
            '$' if !extended && chars.peek().is_some_and(|next| *next != '\\') => translated += r"\$",
            _ if is_swapped(c) => translated.extend(['\\', c]),
            _ => translated.push(c),
        }
    }
    translated
}
