//! The three `kind` commands with which tutorials begin and end.

use messages::terminal::EventKind;

use super::{Arguments, Order, Program, Run};
use crate::process::Process;
use kubectl::Host;

pub const KIND: Program = Program {
    name: "kind",
    summary: "get clusters, create cluster, delete cluster (which starts afresh)",
    order: Order::Nowhere,
    run: Run::Now(run),
    ..Program::PLAIN
};

const USAGE: &str =
    "the playground has only: get clusters, create cluster [--name NAME], delete cluster [--name NAME]";

fn run(process: &Process, args: &Arguments) -> Result<(), String> {
    let line = args.operands.join(" ").replace("--name=", "--name ");
    let words: Vec<&str> = line.split(' ').collect();
    let (verb, name) = match words[..] {
        [verb, "cluster" | "clusters"] => (verb, "kind"),
        [verb, "cluster", "--name" | "-n", name] => (verb, name),
        _ => return Err(USAGE.into()),
    };
    let world = &process.session.world;
    match verb {
        "get" => {
            for context in world.home.borrow().config.contexts.keys() {
                process.stdout(
                    &context.strip_prefix("kind-").map(|name| format!("{name}\n")).unwrap_or_default(),
                );
            }
        }
        "create" => {
            let context = format!("kind-{name}");
            world.home.borrow_mut().config.add_context(&context);
            process.stderr(&format!(
                "Creating cluster \"{name}\" ...\nThe playground has one cluster, and it is already running.\n\
                 Set kubectl context to \"{context}\"\n"
            ));
        }
        "delete" => {
            world.reset();
            process.session.emit(EventKind::Reset);
            process.stderr(&format!("Deleting cluster \"{name}\" ...\nA fresh cluster takes its place.\n"));
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
