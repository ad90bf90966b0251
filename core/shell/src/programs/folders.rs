//! ls, cd, mkdir and rm.

use messages::terminal::EventKind;

use super::Arguments;
use crate::process::Process;
use kubectl::Host;

const MISSING: &str = "No such file or directory";

pub fn ls(process: &Process<'_>, args: &[String]) -> Result<(), String> {
    let args = Arguments::parse(args, "1al")?;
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
            process.stdout(&if args.has('l') { format!("{size:>8} {name}\n") } else { name + "\n" });
        }
    }
    Ok(())
}

pub fn cd(process: &Process<'_>, args: &[String]) -> Result<(), String> {
    let path = args.first().map_or("/", String::as_str);
    if process.list_folder(path).is_none() {
        return Err(format!(
            "{path}: {}",
            if process.size_of(path).is_some() { "Not a directory" } else { MISSING }
        ));
    }
    process.session.directory.replace(process.session.resolve(path));
    Ok(())
}

pub fn mkdir(process: &Process<'_>, args: &[String]) -> Result<(), String> {
    let args = Arguments::parse(args, "p")?;
    for path in operands(&args)? {
        if process.size_of(path).is_some() || (!args.has('p') && process.list_folder(path).is_some()) {
            return Err(format!("cannot create directory '{path}': File exists"));
        }
        process.session.world.files.borrow_mut().make_folder(&process.session.resolve(path));
    }
    Ok(())
}

pub fn rm(process: &Process<'_>, args: &[String]) -> Result<(), String> {
    let args = Arguments::parse(args, "rRf")?;
    for path in operands(&args)? {
        let normal = process.session.resolve(path);
        let refusal = match process.list_folder(path) {
            Some(_) if !args.has('r') && !args.has('R') => Some("Is a directory"),
            // An unset variable must not cost the user every file.
            Some(_) if normal.is_empty() || path.is_empty() => Some("Operation not permitted"),
            None if process.size_of(path).is_none() && !args.has('f') => Some(MISSING),
            _ => None,
        };
        if let Some(reason) = refusal {
            return Err(format!("cannot remove '{path}': {reason}"));
        }
        for name in process.session.world.files.borrow_mut().remove(&normal) {
            process.session.emit(EventKind::FileRemoved { name });
        }
    }
    Ok(())
}

fn operands<'a>(args: &'a Arguments<'a>) -> Result<&'a [&'a str], String> {
    if args.operands.is_empty() { Err("missing operand".into()) } else { Ok(&args.operands) }
}
