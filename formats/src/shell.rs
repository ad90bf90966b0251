//! The shell's grammar. The engine runs it; the page asks it whether a line is finished.

use std::fmt;

const MAX_NESTING: usize = 16;
const DONE: &str = "done";

/// Everything typed at one prompt.
#[derive(Debug, PartialEq)]
pub struct Program {
    pub script: Script,
    /// The bodies of the here-documents, which follow the lines that name them.
    pub documents: Vec<Word>,
}

pub type Script = Vec<Pipeline>;

#[derive(Debug, PartialEq)]
pub struct Pipeline {
    pub when: When,
    pub commands: Vec<Command>,
    /// Whether it ends with `&`.
    pub in_background: bool,
}

/// How a pipeline depends on the status of the one before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Always,
    AfterSuccess,
    AfterFailure,
}

#[derive(Debug, Default, PartialEq)]
pub struct Command {
    /// A program and its arguments, or the values of a loop.
    pub words: Vec<Word>,
    pub for_loop: Option<ForLoop>,
    pub redirects: Vec<Redirect>,
}

#[derive(Debug, PartialEq)]
pub struct ForLoop {
    pub variable: String,
    pub body: Script,
}

#[derive(Debug, PartialEq)]
pub enum Redirect {
    /// `< file`
    Read(Word),
    /// `<<< word`
    HereString(Word),
    /// `<<EOF`, as an index into the program's documents.
    HereDocument(usize),
    /// `> file`
    Write(Stream, Word),
    /// `>> file`
    Append(Stream, Word),
    /// `2>&1` or `>&2`
    Join { from: Stream, to: Stream },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Stdout,
    Stderr,
}

pub type Word = Vec<Part>;

#[derive(Debug, PartialEq)]
pub struct Part {
    pub source: Source,
    pub quoting: Quoting,
}

#[derive(Debug, PartialEq)]
pub enum Source {
    Text(String),
    Variable(String),
    Substitution(Script),
}

/// A bare part is split at spaces if it was expanded, and its `*` matches files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quoting {
    Bare,
    Quoted,
}

#[derive(Debug, PartialEq)]
pub enum Error {
    /// More lines could finish it. Holds what is awaited.
    Unfinished(String),
    Invalid(String),
}

/// Whether Enter should run this text, or go on to another line: an open quote, loop or here-document, a last `\` or `|`.
pub fn is_complete(text: &str) -> bool {
    !matches!(parse(text), Err(Error::Unfinished(_)))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unfinished(awaited) => write!(f, "unexpected end of input while looking for {awaited}"),
            Self::Invalid(message) => f.write_str(message),
        }
    }
}

pub fn parse(text: &str) -> Result<Program, Error> {
    let text = text.replace("\r\n", "\n");
    let mut parser = Parser { rest: &text, depth: 0, awaited: Vec::new(), documents: Vec::new() };
    let script = parser.script(None)?;
    match parser.awaited.first() {
        Some(document) => Err(unfinished(&document.delimiter)),
        None => Ok(Program { script, documents: parser.documents }),
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    /// Here-documents whose bodies start on the next line.
    awaited: Vec<Awaited>,
    documents: Vec<Word>,
}

struct Awaited {
    index: usize,
    delimiter: String,
    quoting: Quoting,
    /// What `<<-` strips from the start of each line.
    indent: &'static [char],
}

fn unfinished(awaited: &str) -> Error {
    Error::Unfinished(format!("`{awaited}'"))
}

fn absent<T>(what: &str) -> Result<T, Error> {
    Err(Error::Invalid(format!("this shell has no {what}")))
}

fn push(word: &mut Word, text: &str, quoting: Quoting) {
    match word.last_mut() {
        Some(Part { source: Source::Text(last), quoting: same }) if *same == quoting => last.push_str(text),
        _ => word.push(Part { source: Source::Text(text.into()), quoting }),
    }
}

/// Whether `text` can name a variable.
pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(is_name_char)
}

fn is_name_char(c: char) -> bool {
    c == '_' || c.is_ascii_alphanumeric()
}

impl<'a> Parser<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_char(&mut self) -> Option<&'a str> {
        Some(self.take(self.rest.chars().next()?.len_utf8()))
    }

    fn take_until(&mut self, stop: fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(stop).unwrap_or(self.rest.len()))
    }

    /// Skips spaces, joined lines and a comment. A no-break space is what copying from a web page leaves.
    fn skip_blanks(&mut self) {
        while self.eat(" ")
            || self.eat("\t")
            || self.eat("\u{a0}")
            || (self.rest != "\\\n" && self.eat("\\\n"))
        {}
        if self.rest.starts_with('#') {
            self.take_until(|c| c == '\n');
        }
    }

    fn skip_lines(&mut self) -> Result<(), Error> {
        self.skip_blanks();
        while self.eat("\n") {
            for document in std::mem::take(&mut self.awaited) {
                self.documents[document.index] = self.document(&document)?;
            }
            self.skip_blanks();
        }
        Ok(())
    }

    fn script(&mut self, closer: Option<&str>) -> Result<Script, Error> {
        let mut script = Script::new();
        let mut when = When::Always;
        loop {
            self.skip_lines()?;
            match closer {
                _ if when != When::Always => {}
                Some(DONE) if !script.is_empty() && self.eat_keyword(DONE) => return Ok(script),
                Some(closer) if closer != DONE && self.eat(closer) => return Ok(script),
                Some(closer) if self.rest.is_empty() => return Err(unfinished(closer)),
                None if self.rest.is_empty() => return Ok(script),
                // A prompt that was pasted with its command.
                None if self.eat("$ ") => continue,
                _ => {}
            }
            // Unlike a parenthesis, `done` ends no word.
            let closer = closer.filter(|closer| *closer != DONE);
            let mut commands = vec![self.command(closer)?];
            while !self.rest.starts_with("||") && self.eat("|") {
                self.skip_lines()?;
                commands.push(self.command(closer)?);
            }
            let in_background = !self.rest.starts_with("&&") && self.eat("&");
            script.push(Pipeline { when, commands, in_background });
            when = if self.eat("&&") {
                When::AfterSuccess
            } else if self.eat("||") {
                When::AfterFailure
            } else {
                self.eat(";");
                When::Always
            };
        }
    }

    fn is_at_keyword(&self, keyword: &str) -> bool {
        let ends_word = |rest: &str| {
            rest.is_empty() || rest.starts_with([' ', '\t', '\n', ';', '|', '&', '<', '>', ')', '`'])
        };
        self.rest.strip_prefix(keyword).is_some_and(ends_word)
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.is_at_keyword(keyword) && self.eat(keyword)
    }

    fn expect_keyword(&mut self, keyword: &str) -> Result<(), Error> {
        self.skip_lines()?;
        match self.eat_keyword(keyword) {
            true => Ok(()),
            false if self.rest.is_empty() => Err(unfinished(keyword)),
            false => Err(self.unexpected()),
        }
    }

    /// What follows `for`, through `done`.
    fn for_loop(&mut self) -> Result<Command, Error> {
        self.skip_blanks();
        let variable = self.take_until(|c| !is_name_char(c)).to_owned();
        if !is_name(&variable) {
            return absent("loop but `for NAME in WORDS; do COMMANDS; done'");
        }
        self.expect_keyword("in")?;
        let mut words = Vec::new();
        loop {
            self.skip_blanks();
            match self.word(None)? {
                word if word.is_empty() => break,
                word => words.push(word),
            }
        }
        self.eat(";");
        self.expect_keyword("do")?;
        let body = self.nested(DONE)?;
        Ok(Command { words, for_loop: Some(ForLoop { variable, body }), redirects: Vec::new() })
    }

    fn command(&mut self, closer: Option<&str>) -> Result<Command, Error> {
        if let Some(first) = ["if", "while", "until", "case", "function", "{"]
            .into_iter()
            .find(|word| self.is_at_keyword(word))
        {
            return absent(&format!("`{first}': it has only for, && and ||"));
        }
        if self.is_at_keyword("do") || self.is_at_keyword(DONE) {
            return Err(self.unexpected());
        }
        let mut command = if self.eat_keyword("for") { self.for_loop()? } else { Command::default() };
        loop {
            self.skip_blanks();
            if self.redirect(&mut command.redirects, closer)? {
                continue;
            }
            if self.rest.starts_with('(') {
                return absent("subshells: quote the parenthesis if it is text");
            }
            match self.word(closer)? {
                word if command.for_loop.is_some() && word.is_empty() => return Ok(command),
                _ if command.for_loop.is_some() => {
                    return Err(Error::Invalid("syntax error: a word follows `done'".into()));
                }
                word if !word.is_empty() => command.words.push(word),
                _ if !command.words.is_empty() || !command.redirects.is_empty() => return Ok(command),
                _ if self.rest.is_empty() => return Err(Error::Unfinished("a command".into())),
                _ => return Err(self.unexpected()),
            }
        }
    }

    fn unexpected(&mut self) -> Error {
        let token = match self.take_until(|c| !is_name_char(c)) {
            "" => self.take_char().filter(|token| *token != "\n").unwrap_or("newline"),
            word => word,
        };
        Error::Invalid(format!("syntax error near unexpected token `{token}'"))
    }

    /// Reads one redirection, if one comes next.
    fn redirect(&mut self, redirects: &mut Vec<Redirect>, closer: Option<&str>) -> Result<bool, Error> {
        const OPERATORS: [&str; 14] =
            ["2>&1", "1>&2", ">&2", "<<<", "<<-", "<<", "<", "2>>", "2>", "1>>", "1>", "&>", ">>", ">"];
        const ERRORS_TO_OUTPUT: Redirect = Redirect::Join { from: Stream::Stderr, to: Stream::Stdout };
        let Some(operator) = OPERATORS.into_iter().find(|operator| self.eat(operator)) else {
            return Ok(false);
        };
        if operator.contains(">&") {
            let reverse = Redirect::Join { from: Stream::Stdout, to: Stream::Stderr };
            redirects.push(if operator == "2>&1" { ERRORS_TO_OUTPUT } else { reverse });
            return Ok(true);
        }
        if self.rest.starts_with('(') {
            return absent("process substitution: use a pipe or a file");
        }
        self.skip_blanks();
        let target = self.word(closer)?;
        if target.is_empty() {
            return Err(self.unexpected());
        }
        let stream = if operator.starts_with('2') { Stream::Stderr } else { Stream::Stdout };
        redirects.push(match operator {
            "<" => Redirect::Read(target),
            "<<<" => Redirect::HereString(target),
            "<<" => self.await_document(&target, &[]),
            "<<-" => self.await_document(&target, &['\t']),
            _ if operator.ends_with(">>") => Redirect::Append(stream, target),
            _ => Redirect::Write(stream, target),
        });
        redirects.extend((operator == "&>").then_some(ERRORS_TO_OUTPUT));
        Ok(true)
    }

    fn await_document(&mut self, marker: &Word, indent: &'static [char]) -> Redirect {
        let texts =
            marker.iter().map(|part| if let Source::Text(text) = &part.source { text.as_str() } else { "" });
        let quoting =
            marker.iter().map(|part| part.quoting).find(|q| *q == Quoting::Quoted).unwrap_or(Quoting::Bare);
        let index = self.documents.len();
        self.documents.push(Word::new());
        self.awaited.push(Awaited { index, delimiter: texts.collect(), quoting, indent });
        Redirect::HereDocument(index)
    }

    fn document(&mut self, awaited: &Awaited) -> Result<Word, Error> {
        let mut body = Word::new();
        loop {
            self.rest = self.rest.trim_start_matches(awaited.indent);
            let line =
                self.rest.split_inclusive('\n').next().ok_or_else(|| unfinished(&awaited.delimiter))?;
            if line.trim_end() == awaited.delimiter {
                self.take(line.len());
                return Ok(body);
            }
            if awaited.quoting == Quoting::Quoted {
                push(&mut body, self.take(line.len()), Quoting::Quoted);
            } else {
                self.interpolated(&mut body, "\n").ok_or_else(|| unfinished(&awaited.delimiter))??;
                push(&mut body, "\n", Quoting::Quoted);
            }
        }
    }

    /// An empty word means that none comes next.
    fn word(&mut self, closer: Option<&str>) -> Result<Word, Error> {
        let mut word = Word::new();
        while !self.rest.starts_with([' ', '\t', '\u{a0}', '\n', '|', '&', ';', '<', '>'])
            && !closer.is_some_and(|closer| self.rest.starts_with(closer))
        {
            match self.take_char() {
                None => break,
                Some("\\") => match self.take_char() {
                    Some("\n") if !self.rest.is_empty() => {}
                    None | Some("\n") => return Err(Error::Unfinished("the next line".into())),
                    Some(escaped) => push(&mut word, escaped, Quoting::Quoted),
                },
                Some("'") => {
                    push(&mut word, self.take_until(|c| c == '\''), Quoting::Quoted);
                    self.take_char().ok_or_else(|| unfinished("'"))?;
                }
                Some("\"") => {
                    push(&mut word, "", Quoting::Quoted);
                    self.interpolated(&mut word, "\"").ok_or_else(|| unfinished("\""))??;
                }
                Some("$") if self.eat("'") => self.escapes(&mut word).ok_or_else(|| unfinished("'"))?,
                Some(opener @ ("$" | "`")) => self.expansion(opener, &mut word, Quoting::Bare)?,
                Some(text) => push(&mut word, text, Quoting::Bare),
            }
        }
        Ok(word)
    }

    /// The rest of `$'…'`.
    fn escapes(&mut self, word: &mut Word) -> Option<()> {
        loop {
            push(word, self.take_until(|c| c == '\'' || c == '\\'), Quoting::Quoted);
            if self.take_char()? == "'" {
                return Some(());
            }
            match self.take_char()? {
                "n" => push(word, "\n", Quoting::Quoted),
                "t" => push(word, "\t", Quoting::Quoted),
                same @ ("\\" | "'" | "\"") => push(word, same, Quoting::Quoted),
                other => push(word, &format!("\\{other}"), Quoting::Quoted),
            }
        }
    }

    /// Text in which only `$`, backquotes and `\` are special, through `end`. `None` if the input ends first.
    fn interpolated(&mut self, word: &mut Word, end: &str) -> Option<Result<(), Error>> {
        loop {
            match self.take_char()? {
                text if text == end => return Some(Ok(())),
                "\\" if self.eat("\n") => {}
                "\\" if self.rest.starts_with(['$', '`', '\\']) || self.rest.starts_with(end) => {
                    push(word, self.take(1), Quoting::Quoted);
                }
                opener @ ("$" | "`") => {
                    if let Err(error) = self.expansion(opener, word, Quoting::Quoted) {
                        return Some(Err(error));
                    }
                }
                text => push(word, text, Quoting::Quoted),
            }
        }
    }

    fn expansion(&mut self, opener: &str, word: &mut Word, quoting: Quoting) -> Result<(), Error> {
        let source = if opener == "`" {
            Source::Substitution(self.nested("`")?)
        } else if self.rest.starts_with("((") {
            return absent("arithmetic");
        } else if self.eat("(") {
            Source::Substitution(self.nested(")")?)
        } else if self.eat("{") {
            let name = self.take_until(|c| c == '}' || c == '\n');
            if !is_name(name) || !self.eat("}") {
                let hint = "to keep it as text, use single quotes, or <<'EOF' for a here-document";
                return Err(Error::Invalid(format!("${{{name}}}: bad substitution ({hint})")));
            }
            Source::Variable(name.into())
        } else if self.rest.starts_with(|c: char| c == '?' || c == '!' || c.is_ascii_digit()) {
            Source::Variable(self.take(1).into())
        } else if self.rest.starts_with(is_name_char) {
            Source::Variable(self.take_until(|c| !is_name_char(c)).into())
        } else {
            push(word, "$", quoting);
            return Ok(());
        };
        word.push(Part { source, quoting });
        Ok(())
    }

    fn nested(&mut self, closer: &str) -> Result<Script, Error> {
        if self.depth == MAX_NESTING {
            return Err(Error::Invalid("substitutions and loops nest too deeply".into()));
        }
        self.depth += 1;
        let script = self.script(Some(closer))?;
        self.depth -= 1;
        Ok(script)
    }
}

#[cfg(test)]
mod tests {
    use super::is_complete;

    #[test]
    fn knows_when_more_lines_must_follow() {
        for open in [
            "echo 'a",
            "echo \"a",
            "echo a \\",
            "ls |",
            "ls &&\n",
            "cat <<EOF",
            "cat <<EOF\na",
            "echo $(ls",
            "for a in b",
            "for a in b; do",
            "for a in b; do echo done",
        ] {
            assert!(!is_complete(open), "{open}");
        }
        for closed in [
            "",
            "$ ",
            "echo 'a\nb'",
            "cat <<EOF | wc\na\nEOF",
            "ls # it's",
            "ls ;;",
            "for a in b\ndo ls\ndone",
            "kubectl proxy &",
            "echo a \\\n b",
        ] {
            assert!(is_complete(closed), "{closed}");
        }
    }
}
