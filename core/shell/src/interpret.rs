//! Runs a parsed command line: lists, pipes, loops, redirections and the expansion of words.

use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use formats::shell::{Command, ForLoop, Part, Pipeline, Quoting, Redirect, Source, When, Word};

use super::process::{MAX_TEXT, Pipe, Process, Sink};
use super::programs;
use super::session::{MAX_REPEATS, Session};
use kubectl::{Host, Later};

/// Runs what was typed at one prompt, and gives its exit status.
pub async fn line(session: &Session, text: &str) -> i32 {
    session.repeats.set(0);
    let process = Process::on_terminal(session);
    match formats::shell::parse(text) {
        Ok(program) => Interpreter { documents: &program.documents }.script(&program.script, &process).await,
        Err(error) => {
            process.stderr(&format!("sh: {error}\n"));
            2
        }
    }
}

#[derive(Clone, Copy)]
struct Interpreter<'a> {
    documents: &'a [Word],
}

impl<'a> Interpreter<'a> {
    fn script(self, script: &'a [Pipeline], process: &Process<'a>) -> Later<'a, i32> {
        let process = process.clone();
        Box::pin(async move {
            let process = &process;
            let status = &process.session.status;
            for Pipeline { when, commands, in_background } in script {
                if *when == When::Always || (*when == When::AfterSuccess) == (status.get() == 0) {
                    status.set(if *in_background {
                        self.job(commands, process)
                    } else {
                        self.pipeline(commands, process).await
                    });
                }
            }
            if script.is_empty() { 0 } else { status.get() }
        })
    }

    /// Runs a pipeline that ends with `&` as far as it gets at once. Only a proxy's port outlives that.
    fn job(self, commands: &'a [Command], process: &Process<'a>) -> i32 {
        let session = process.session;
        let job =
            session.world.proxies.borrow().iter().filter_map(|listener| listener.job).max().unwrap_or(0) + 1;
        session.last_job.set(Some(job));
        let waiting = session.waiting.get();
        let background = Process { job: Some(job), ..process.clone() };
        if pin!(self.pipeline(commands, &background)).poll(&mut Context::from_waker(Waker::noop())).is_ready()
        {
            return 0;
        }
        session.waiting.set(waiting);
        process
            .stderr("sh: stopped, as only kubectl proxy can go on in the background: use another terminal\n");
        1
    }

    async fn for_loop(
        self,
        for_loop: &'a ForLoop,
        values: &[String],
        process: &Process<'a>,
    ) -> Result<i32, String> {
        let mut status = 0;
        for value in values {
            // Of nested loops, only the innermost says why they all stop.
            if process.session.repeats.get() > MAX_REPEATS {
                return Ok(1);
            }
            process.session.count_repeat()?;
            process.session.assign(&[format!("{}={value}", for_loop.variable)])?;
            status = self.script(&for_loop.body, process).await;
        }
        Ok(status)
    }

    /// Runs the commands side by side. When the last one ends, so do those that feed it.
    fn pipeline(self, commands: &'a [Command], process: &Process<'a>) -> impl Future<Output = i32> {
        let mut input = process.input.clone();
        let mut stages: Vec<Option<Later<'a, i32>>> = Vec::new();
        for (index, command) in commands.iter().enumerate() {
            let pipe = Rc::new(Pipe::default());
            let output =
                if index + 1 < commands.len() { Sink::Pipe(pipe.clone()) } else { process.output.clone() };
            let mut stage =
                Process { input: std::mem::replace(&mut input, pipe.clone()), output, ..process.clone() };
            stages.push(Some(Box::pin(async move {
                let result = self.command(command, &mut stage).await;
                pipe.close();
                result.unwrap_or_else(|message| {
                    stage.stderr(&format!("sh: {message}\n"));
                    1
                })
            })));
        }
        poll_fn(move |context| {
            let mut last = Poll::Pending;
            for stage in &mut stages {
                let Some(running) = stage else { continue };
                last = running.as_mut().poll(context);
                stage.take_if(|_| last.is_ready());
            }
            last
        })
    }

    async fn command(self, command: &'a Command, process: &mut Process<'a>) -> Result<i32, String> {
        let mut call = Call::default();
        for word in &command.words {
            let texts = self.expand(word, process, &mut call.length).await?;
            if command.for_loop.is_some() {
                call.args.append(&mut fields(word, &texts, process.session));
            } else {
                call.add(word, texts, process.session);
            }
        }
        for redirect in &command.redirects {
            let word = match redirect {
                Redirect::HereDocument(index) => self.documents.get(*index),
                Redirect::Read(word) | Redirect::HereString(word) => Some(word),
                Redirect::Write(_, word) | Redirect::Append(_, word) => Some(word),
                Redirect::Join { .. } => None,
            };
            let texts = self.expand(word.map_or(&[], Vec::as_slice), process, &mut call.length).await?;
            apply(redirect, texts.concat(), process)?;
        }
        if let Some(for_loop) = &command.for_loop {
            return self.for_loop(for_loop, &call.args, process).await;
        }
        // No program reads the environment, so assignments before one have nothing to change.
        if !call.args.is_empty() {
            return Ok(programs::run(process, &call.args).await);
        }
        process.session.assign(&call.assignments).map(|()| call.status)
    }

    /// The text of each part of a word. `length` counts those of the whole command.
    async fn expand(
        self,
        word: &'a [Part],
        process: &Process<'a>,
        length: &mut usize,
    ) -> Result<Vec<String>, String> {
        let mut texts = Vec::new();
        for part in word {
            let text = match &part.source {
                Source::Text(text) => text.clone(),
                Source::Variable(name) => process.session.variable(name),
                Source::Substitution(script) => {
                    let pipe = Rc::new(Pipe::default());
                    let inner = Process { output: Sink::Pipe(pipe.clone()), ..process.clone() };
                    self.script(script, &inner).await;
                    pipe.take().trim_end_matches('\n').into()
                }
            };
            *length += text.len();
            if *length > MAX_TEXT {
                return Err("Argument list too long".into());
            }
            texts.push(text);
        }
        Ok(texts)
    }
}

/// A command's words, as far as they are expanded.
#[derive(Default)]
struct Call {
    assignments: Vec<String>,
    args: Vec<String>,
    length: usize,
    /// That of the last substitution in an assignment, which is the command's own if it names no program.
    status: i32,
}

impl Call {
    fn add(&mut self, word: &Word, texts: Vec<String>, session: &Session) {
        if !is_assignment(word) || self.args.first().is_some_and(|program| program != "export") {
            return self.args.append(&mut fields(word, &texts, session));
        }
        if word.iter().any(|part| matches!(part.source, Source::Substitution(_))) {
            self.status = session.status.get();
        }
        if self.args.is_empty() { &mut self.assignments } else { &mut self.args }.push(texts.concat());
    }
}

fn is_assignment(word: &Word) -> bool {
    let Some(Part { source: Source::Text(text), quoting: Quoting::Bare }) = word.first() else {
        return false;
    };
    text.split_once('=').is_some_and(|(name, _)| formats::shell::is_name(name))
}

/// The arguments that one word makes: bare expansions split at spaces, and a bare `*` matches files.
fn fields(word: &Word, texts: &[String], session: &Session) -> Vec<String> {
    if let Some(numbered) = brace_range(word, texts) {
        return numbered;
    }
    let mut fields = Vec::new();
    let mut is_pattern = false;
    let mut open: Option<String> = None;
    for (part, text) in word.iter().zip(texts) {
        is_pattern |= part.quoting == Quoting::Bare && text.contains('*');
        if part.quoting == Quoting::Quoted || matches!(part.source, Source::Text(_)) {
            open.get_or_insert_default().push_str(text);
            continue;
        }
        for c in text.chars() {
            if c.is_ascii_whitespace() {
                fields.extend(open.take())
            } else {
                open.get_or_insert_default().push(c)
            }
        }
    }
    fields.extend(open);
    if let ([pattern], true) = (&fields[..], is_pattern) {
        let paths = session.world.files.borrow().glob(&session.directory.borrow(), pattern);
        return if paths.is_empty() { fields } else { paths };
    }
    fields
}

/// `w-{1..3}` is `w-1 w-2 w-3`. Only a word's first range is expanded.
fn brace_range(word: &Word, texts: &[String]) -> Option<Vec<String>> {
    let is_bare_text = |part: &Part| part.quoting == Quoting::Bare && matches!(part.source, Source::Text(_));
    let at = word.iter().zip(texts).position(|(part, text)| is_bare_text(part) && text.contains('{'))?;
    let (before, rest) = texts[at].split_once('{')?;
    let (range, after) = rest.split_once('}')?;
    let (first, last) = range.split_once("..")?;
    let width = if first.starts_with('0') { first.len() } else { 0 };
    let [first, last] = [first.parse::<usize>().ok()?, last.parse().ok()?];
    let before = texts[..at].concat() + before;
    let after = after.to_owned() + &texts[at + 1..].concat();
    if first.abs_diff(last) >= MAX_REPEATS
        || (first.abs_diff(last) + 1) * (before.len() + after.len() + width) > MAX_TEXT
    {
        return None;
    }
    let numbers: Vec<usize> =
        if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() };
    Some(numbers.iter().map(|number| format!("{before}{number:0width$}{after}")).collect())
}

fn apply(redirect: &Redirect, text: String, process: &mut Process<'_>) -> Result<(), String> {
    match redirect {
        Redirect::Read(_) => process.input = Pipe::holding(process.read(&text)?),
        Redirect::HereString(_) => process.input = Pipe::holding(text + "\n"),
        Redirect::HereDocument(_) => process.input = Pipe::holding(text),
        Redirect::Join { from, to } => *process.sink(*from) = process.sink(*to).clone(),
        Redirect::Write(stream, _) => *process.sink(*stream) = process.open(&text, false)?,
        Redirect::Append(stream, _) => *process.sink(*stream) = process.open(&text, true)?,
    }
    Ok(())
}
