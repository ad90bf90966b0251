//! The programs that list, make, copy and remove files and folders.

use messages::terminal::EventKind;

use super::{Arguments, Flag, Program, Run};
use crate::files::split_last;
use crate::process::Process;
use kubectl::Host;

const LONG: Flag = Flag::short('l');
const PARENTS: Flag = Flag::new('p', "parents");
const RECURSIVE: Flag = Flag::new('r', "recursive");
const RECURSIVE_TOO: Flag = Flag::short('R');
const FORCE: Flag = Flag::new('f', "force");

pub const LS: Program = program("ls", "Lists files", &[LONG, Flag::short('1'), Flag::new('a', "all")], ls);
pub const CD: Program = program("cd", "Changes the folder", &[], cd);
pub const PWD: Program = program("pwd", "Prints the folder", &[], pwd);
pub const MKDIR: Program = program("mkdir", "Makes folders", &[PARENTS], mkdir);
pub const TOUCH: Program = program("touch", "Makes empty files", &[], touch);
pub const CP: Program = program("cp", "Copies files", &[RECURSIVE, RECURSIVE_TOO, FORCE], cp);
pub const MV: Program = program("mv", "Moves or renames files", &[FORCE], mv);
pub const RM: Program = program("rm", "Removes files", &[RECURSIVE, RECURSIVE_TOO, FORCE], rm);

const fn program(
    name: &'static str,
    summary: &'static str,
    flags: &'static [Flag],
    run: fn(&Process, &Arguments) -> Result<(), String>,
) -> Program {
    Program { name, summary, flags, run: Run::Now(run), ..Program::PLAIN }
}

const MISSING: &str = "No such file or directory";

fn ls(process: &Process, args: &Arguments) -> Result<(), String> {
    let paths = if args.operands.is_empty() { &["."][..] } else { &args.operands };
    for path in paths {
        let (folder, names) = match process.list_folder(path) {
            Some(names) => (*path, names),
            None if process.size_of(path).is_some() => (".", vec![path.to_string()]),
            None => return Err(format!("cannot access '{path}': {MISSING}")),
        };
        if paths.len() > 1 && folder == *path {
            process.stdout(&format!("{path}:\n"));
        }
        for name in names {
            let size =
                process.size_of(&format!("{folder}/{name}")).map_or("-".into(), |size| size.to_string());
            process.stdout(&if args.has(LONG) { format!("{size:>8} {name}\n") } else { name + "\n" });
        }
    }
    Ok(())
}

fn cd(process: &Process, args: &Arguments) -> Result<(), String> {
    let path = args.operands.first().copied().unwrap_or("/");
    if process.list_folder(path).is_none() {
        return Err(format!(
            "{path}: {}",
            if process.size_of(path).is_some() { "Not a directory" } else { MISSING }
        ));
    }
    process.session.directory.replace(process.session.resolve(path));
    Ok(())
}

fn mkdir(process: &Process, args: &Arguments) -> Result<(), String> {
    for path in operands(args)? {
        if process.size_of(path).is_some() || (!args.has(PARENTS) && process.list_folder(path).is_some()) {
            return Err(format!("cannot create directory '{path}': File exists"));
        }
        process.session.world.files.borrow_mut().make_folder(&process.session.resolve(path));
    }
    Ok(())
}

fn rm(process: &Process, args: &Arguments) -> Result<(), String> {
    for path in operands(args)? {
        let normal = process.session.resolve(path);
        let refusal = match process.list_folder(path) {
            Some(_) if !is_recursive(args) => Some("Is a directory"),
            // An unset variable must not cost the user every file.
            Some(_) if normal.is_empty() || path.is_empty() => Some("Operation not permitted"),
            None if process.size_of(path).is_none() && !args.has(FORCE) => Some(MISSING),
            _ => None,
        };
        if let Some(reason) = refusal {
            return Err(format!("cannot remove '{path}': {reason}"));
        }
        remove(process, &normal);
    }
    Ok(())
}

fn remove(process: &Process, normal_path: &str) {
    for name in process.session.world.files.borrow_mut().remove(normal_path) {
        process.session.emit(EventKind::FileRemoved { name });
    }
}

fn pwd(process: &Process, _: &Arguments) -> Result<(), String> {
    process.stdout(&format!("{}\n", process.session.variable("PWD")));
    Ok(())
}

fn touch(process: &Process, args: &Arguments) -> Result<(), String> {
    for path in operands(args)?.iter() {
        if process.list_folder(path).is_none() && process.size_of(path).is_none() {
            process.write_file(path, "");
        }
    }
    Ok(())
}

fn cp(process: &Process, args: &Arguments) -> Result<(), String> {
    for (source, target) in sources_and_targets(process, args)? {
        if process.list_folder(source).is_some() && !is_recursive(args) {
            return Err(format!("-r not specified; omitting directory '{source}'"));
        }
        copy(process, source, &target)?;
    }
    Ok(())
}

fn mv(process: &Process, args: &Arguments) -> Result<(), String> {
    for (source, target) in sources_and_targets(process, args)? {
        copy(process, source, &target)?;
        remove(process, &process.session.resolve(source));
    }
    Ok(())
}

/// Each source with its new path, which is inside the last operand if that is a folder.
fn sources_and_targets<'a>(
    process: &Process,
    args: &Arguments<'a>,
) -> Result<Vec<(&'a str, String)>, String> {
    match args.operands[..] {
        [] => Err("missing file operand".into()),
        [only] => Err(format!("missing destination file operand after '{only}'")),
        [ref sources @ .., folder] if process.list_folder(folder).is_some() => {
            let inside = |source: &str| {
                format!("{}/{}", folder.trim_end_matches('/'), split_last(source.trim_end_matches('/')).1)
            };
            Ok(sources.iter().map(|source| (*source, inside(source))).collect())
        }
        [source, target] if !target.ends_with('/') || process.list_folder(source).is_some() => {
            Ok(vec![(source, target.into())])
        }
        [.., target] if process.size_of(target).is_some() => {
            Err(format!("target '{target}': Not a directory"))
        }
        [.., target] => Err(format!("target '{target}': {MISSING}")),
    }
}

/// Copies a file, or a folder with all in it.
fn copy(process: &Process, source: &str, target: &str) -> Result<(), String> {
    let [from, to] = [source, target].map(|path| process.session.resolve(path));
    let Some(names) = process.list_folder(source) else {
        let text = process.read(source).map_err(|_| format!("cannot stat '{source}': {MISSING}"))?;
        if from == to {
            return Err(format!("'{source}' and '{target}' are the same file"));
        }
        return process.replace_file(target, &text);
    };
    if from.is_empty() || format!("{to}/").starts_with(&format!("{from}/")) {
        return Err(format!("cannot copy a directory, '{source}', into itself, '{target}'"));
    }
    if process.size_of(target).is_some() {
        return Err(format!("cannot overwrite non-directory '{target}' with directory '{source}'"));
    }
    process.session.world.files.borrow_mut().make_folder(&to);
    for name in names {
        process.session.count_repeat()?;
        copy(process, &format!("{source}/{name}"), &format!("{target}/{name}"))?;
    }
    Ok(())
}

fn is_recursive(args: &Arguments) -> bool {
    args.has(RECURSIVE) || args.has(RECURSIVE_TOO)
}

fn operands<'a>(args: &'a Arguments<'a>) -> Result<&'a [&'a str], String> {
    if args.operands.is_empty() { Err("missing operand".into()) } else { Ok(&args.operands) }
}
