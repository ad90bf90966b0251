//! Every lesson is finished by typing its commands in other ways, with mistakes on the way.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use formats::command_line;
use formats::scenario::{Command, Ending, File, Item, Scenario};
use messages::lesson::Missing;
use messages::protocol::Input;
use replay::lesson::{Lesson, Mark};
use replay::markdown;

use crate::seeds;
use crate::visit::Visit;

/// Each has the same effect as what it replaces.
const SPELLINGS: [(&str, &str); 16] = [
    ("kubectl ", "k "),
    ("kubectl ", "kubectl  --namespace default "),
    (" namespace ", " ns "),
    (" configmap ", " cm "),
    (" deployment ", " deploy "),
    (" crd ", " customresourcedefinitions "),
    ("get crontabs", "get crontab"),
    ("get ws", "get websites"),
    (" -f ", " --filename "),
    (" -f crd.yaml", " -f ./crd.yaml"),
    ("--type=merge", "--type merge"),
    (" -p ", " --patch "),
    ("--all-namespaces", "-A"),
    ("--watch ", "-w "),
    (" --as ", " --as="),
    (" -o jsonpath='{.spec}'", " -o yaml"),
];

struct Learner {
    visit: Visit,
    lesson: Lesson,
}

impl Learner {
    fn at(name: &str, title: &str) -> Self {
        let mut learner = Self::new(&lessons().into_iter().find(|(file, _)| file.contains(name)).unwrap().1);
        let step = (0..learner.lesson.step_count()).find(|step| learner.lesson.title(*step).contains(title));
        learner.go_to(step.unwrap());
        learner
    }

    fn new(text: &str) -> Self {
        let scenario = Scenario::parse(text).unwrap();
        Self { visit: Visit::new(&scenario.settings), lesson: Lesson::new(scenario.into()) }
    }

    /// Gives the commands that were played on the way.
    fn go_to(&mut self, step: usize) -> Vec<String> {
        let items = self.lesson.show_step(step);
        self.play(&items);
        let names = items
            .iter()
            .filter_map(|item| item.typed().or(matches!(item, Item::Task(_)).then_some("a task")));
        names.map(String::from).collect()
    }

    fn play(&mut self, items: &[Item]) {
        self.visit.play(items);
        let verdict =
            scenario::assess(&self.visit.shell, &self.visit.attempts, &self.lesson.question()).unwrap();
        let silent = self.lesson.accept(verdict);
        if !silent.is_empty() {
            self.play(&silent);
        }
    }

    fn send(&mut self, input: &Input) {
        self.visit.take(input);
        let silent = self.lesson.observe(input);
        self.play(&silent);
    }

    fn run(&mut self, line: &str) {
        let terminal = (1..).find(|terminal| !self.visit.is_running(*terminal)).unwrap();
        self.play(&[Item::Command(Command { terminal, ..Command::new(line) })]);
    }

    fn rewrite(&mut self, name: &str, from: &str, to: &str) {
        let text = self.visit.files()[name].clone();
        assert!(text.contains(from));
        self.send(&Input::WriteFile { name: name.into(), text: text.replace(from, to) });
    }

    /// A letter for each action of the step: `x` if it is ticked.
    fn ticks(&self) -> String {
        let actions = self.lesson.in_view().filter(|index| self.lesson.is_action(*index));
        actions.map(|index| if self.lesson.mark(index) == Mark::Done { 'x' } else { '-' }).collect()
    }

    fn missing(&self) -> Option<&Missing> {
        self.lesson.hint().map(|hint| &hint.missing)
    }

    /// The path of the field that the hint names, with its value and the one that it should have.
    fn wrong_field(&self) -> [&str; 3] {
        match self.missing() {
            Some(Missing::Field { path, found: Some(found), wanted: Some(wanted), .. }) => {
                [path.as_str(), found, wanted]
            }
            other => panic!("the hint is {other:?}"),
        }
    }

    fn make_a_mistake(&mut self, command: &Command, random: &mut Rng) {
        let Some(line) = &command.input else { return };
        let is_write = command_line::changes_cluster(line) && !command.is_expected_to_fail();
        let mistake = match random.u8(..3) {
            0 if !line.contains("--as") => line.replace("kubectl ", "kubectl --as=nobody "),
            1 if is_write && !line.contains(['\n', ';', '|']) => {
                format!("{line} --dry-run=client -o name")
            }
            _ => line.replace("kubectl ", "kubectl x"),
        };
        // Discovery, and asking what one may do, are open to everybody.
        if mistake == *line
            || ["api-resources", "explain"].iter().any(|verb| mistake.contains(&format!(" {verb}")))
        {
            return;
        }
        let before = self.ticks();
        self.run(&mistake);
        if self.visit.screen.last().unwrap().output == markdown::printed(command) {
            // It failed before the mistake could matter, just as the step shows.
            return;
        }
        assert_eq!(self.ticks(), before, "a tick for: {mistake}");
        assert!(
            mistake.contains("--dry-run=client") || self.lesson.hint().is_some(),
            "no hint for: {mistake}"
        );
    }

    fn type_in(&mut self, command: &Command, random: &mut Rng) {
        let Some(line) = &command.input else {
            if command.ending == Ending::Interrupt {
                self.send(&Input::Interrupt { terminal: 7 });
            }
            return self.send(&Input::Advance { ms: 250 });
        };
        if let Some(ms) = command_line::sleep_ms(line).filter(|_| random.bool()) {
            return self.send(&Input::Advance { ms });
        }
        if command.ending == Ending::KeepRunning {
            return self.send(&Input::Run { terminal: 7, line: respelled(line, random) });
        }
        let files = command_line::manifests_read(line);
        let is_plain = line.split(' ').count() == 2 + 2 * files.len() && !command.is_expected_to_fail();
        if is_plain
            && ["kubectl apply", "kubectl create"].iter().any(|verb| line.starts_with(verb))
            && random.bool()
        {
            for file in files {
                // The Apply button, or a pipe.
                let button = format!("kubectl apply -f {file}");
                self.run(&if random.bool() { button } else { format!("cat {file} | k apply -f -") });
            }
        } else {
            self.run(&respelled(line, random));
        }
    }

    fn take(&mut self, item: &Item, random: &mut Rng) {
        match item {
            Item::Command(command) if command.hidden => self.send(&Input::Advance { ms: 4000 }),
            Item::Command(command) => {
                self.make_a_mistake(command, random);
                self.type_in(command, random);
            }
            Item::File(File { name, text, .. }) => {
                self.send(&Input::WriteFile { name: name.clone(), text: text.clone() })
            }
            Item::Task(task) => {
                let index = self.lesson.next_action();
                for item in &task.solution {
                    if self.lesson.next_action() == index {
                        self.take(item, random);
                    }
                }
            }
            _ => {}
        }
    }
}

fn respelled(line: &str, random: &mut Rng) -> String {
    let mut line = line.to_owned();
    for (usual, other) in SPELLINGS {
        if random.bool() && !line.contains("<<") {
            line = line.replace(usual, other);
        }
    }
    line
}

pub fn lessons() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../static/lessons");
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
        .iter()
        .map(|path| (path.file_name().unwrap().display().to_string(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn every_lesson_is_finished_by_typing_with_mistakes() {
    for seed in seeds(2) {
        let mut random = Rng::with_seed(seed);
        for (name, text) in lessons() {
            let mut learner = Learner::new(&text);
            for step in 0..learner.lesson.step_count() {
                println!("SEED={seed}: {name}, {}", learner.lesson.title(step));
                assert_eq!(learner.go_to(step), [""; 0], "Next played what was done");
                assert!(!learner.ticks().contains('x'), "done before it began");
                while let Some(index) = learner.lesson.next_action() {
                    let item = learner.lesson.scenario.items[index].clone();
                    learner.take(&item, &mut random);
                    let last = learner.visit.screen.rchunks(8).next();
                    assert_eq!(learner.lesson.mark(index), Mark::Done, "{last:#?}\n{:?}", learner.missing());
                }
            }
            assert!(learner.lesson.is_finished());
        }
    }
}

#[test]
fn a_command_that_failed_gets_no_tick_even_if_it_was_clicked() {
    let mut learner = Learner::at("first-crd", "Register the kind");
    learner.rewrite("crd.yaml", "scope: Namespaced", "scope: Everywhere");
    let items = learner.lesson.take_action(learner.lesson.next_action().unwrap());
    learner.play(&items);
    assert_eq!(learner.ticks(), "--");
    assert!(learner.lesson.hint().unwrap().failed);
    assert!(
        matches!(learner.missing(), Some(Missing::Object(object)) if object.name == "crontabs.stable.example.com")
    );
}

#[test]
fn a_wrong_object_is_named_by_its_field_and_may_be_mended_in_any_way() {
    let mut learner = Learner::at("status", "Two ways in");
    learner.run("kubectl apply -f crd.yaml");
    learner.rewrite("pages.yaml", "nodes: 2", "nodes: 4");
    learner.run("kubectl create -f pages.yaml");
    assert_eq!(learner.wrong_field(), ["spec.nodes", "4", "2"]);
    learner.run("kubectl patch cache pages --type=merge -p 'spec: {nodes: 2}'");
    assert_eq!((learner.ticks().as_str(), learner.missing()), ("xx---", None));
}

#[test]
fn a_hint_goes_to_the_action_that_was_meant() {
    let mut learner = Learner::at("first-crd", "Watch it change");
    learner.run("k patch crontab nightly --type merge -p 'spec: {image: other}'");
    assert_eq!(learner.wrong_field(), ["spec.image", "\"other\"", "\"backup:2.0\""]);
}

#[test]
fn an_action_that_is_left_out_blocks_none_and_next_plays_only_that() {
    let mut learner = Learner::at("first-crd", "Namespaced or cluster-wide");
    learner.run("k create ns team");
    assert_eq!(learner.ticks(), "-x--");
    learner.run("k apply -f calendars.yaml && k apply -f holidays.yaml && k create -n team -f crontab.yaml");
    assert_eq!(learner.ticks(), "xxx-");
    assert_eq!(learner.go_to(learner.lesson.step + 1), ["kubectl get crontabs,calendars --all-namespaces"]);
}

#[test]
fn what_was_done_ahead_of_its_step_counts() {
    let mut learner = Learner::at("first-crd", "Your own CronTab");
    learner.run("kubectl create namespace team");
    learner.go_to(learner.lesson.step + 1);
    learner.run("kubectl apply -f calendars.yaml");
    assert_eq!(learner.ticks(), "xx--");
}

#[test]
fn a_look_counts_only_after_the_change_that_it_is_to_show() {
    let mut learner = Learner::at("versions", "An old version is a back door");
    learner.run("kubectl get ticket opera -o jsonpath='{.apiVersion} {.spec}'");
    assert_eq!(learner.ticks(), "----");
}

#[test]
fn a_command_without_its_point_does_not_count() {
    let mut learner = Learner::at("ownership", "Server-side apply");
    learner.run("kubectl delete gateway edge; kubectl apply -f edge.yaml");
    learner.run("kubectl apply --server-side -f edge.yaml");
    assert_eq!(learner.ticks(), "x----");
    assert!(matches!(learner.lesson.hint().unwrap().missing, Missing::Manager { .. }));

    let mut learner = Learner::at("access", "Only what is granted");
    learner.run("kubectl auth can-i delete pods --as dana");
    assert_eq!(learner.ticks(), "---");
}

#[test]
fn five_seats_may_be_refused_in_any_words() {
    let limits = [
        ("maximum: 5, exclusiveMaximum: true", true),
        ("enum: [1, 2, 3, 4]", true),
        ("x-kubernetes-validations: [{rule: self < 5, message: too many}]", true),
        ("maximum: 5", false),
        ("maximum: 3", false),
    ];
    for (limit, is_right) in limits {
        let mut learner = Learner::at("versions", "An old version is a back door");
        learner.run(
            r#"kubectl patch tickets.v1alpha1.example.com opera --type=merge -p '{"spec":{"seats":50}}'"#,
        );
        learner.rewrite("crd.yaml", "seats: {type: integer}", &format!("seats: {{type: integer, {limit}}}"));
        learner.run("kubectl apply -f crd.yaml");
        assert_eq!(learner.ticks().ends_with('x'), is_right, "{limit}");
        let is_hinted =
            matches!(learner.missing(), Some(Missing::Said(hint)) if hint.contains("must refuse five seats"));
        assert_eq!(is_hinted, !is_right, "{limit}");
    }
}

#[test]
fn making_an_object_in_another_way_does_not_tick_its_deletion() {
    let mut learner = Learner::at("deletion", "Owners");
    learner.run("kubectl create configmap first; kubectl apply -f logs.yaml");
    assert_eq!(learner.ticks(), "x---");
}

#[test]
fn a_file_that_was_rewritten_for_a_task_withholds_no_later_tick() {
    let mut learner = Learner::at("first-crd", "Your own CronTab");
    learner.rewrite("crontab.yaml", "name: nightly", "name: hourly");
    learner.rewrite("crontab.yaml", "0 3 * * *", "0 * * * *");
    learner.run("kubectl apply -f crontab.yaml");
    assert_eq!(learner.ticks(), "x");
    learner.go_to(learner.lesson.step + 1);
    let items = learner.lesson.take_all();
    learner.play(&items);
    assert_eq!(learner.ticks(), "xxxx");
}

#[test]
fn a_file_that_the_lesson_itself_changed_is_not_given_again() {
    let mut learner = Learner::new(
        "# # One\n-- a --\nold\n-- terminal --\n$ rm a\n#! task\n# Goal\n#! solution\n#! check\n$ true\n# # Two\n$ cat a\n",
    );
    learner.go_to(1);
    assert!(learner.visit.files().is_empty());
}

#[test]
fn paragraphs_that_stand_apart_move_no_tick() {
    let mut learner =
        Learner::new("# # One\n\n# Two.\n\n# Three.\n$ kubectl create ns a\n$ kubectl create ns b\n");
    learner.go_to(0);
    learner.run("kubectl create ns a");
    assert_eq!(learner.ticks(), "x-");
}

#[test]
fn applying_a_file_unchanged_says_what_a_task_still_lacks() {
    let mut tried = 0;
    for (name, text) in lessons() {
        let mut learner = Learner::new(&text);
        for step in 0..learner.lesson.step_count() {
            learner.go_to(step);
            while let Some(index) = learner.lesson.next_action() {
                if let Item::Task(task) = learner.lesson.scenario.items[index].clone() {
                    for item in &task.solution {
                        let Item::File(file) = item else { continue };
                        if learner.visit.files().contains_key(&file.name) {
                            learner.run(&format!("kubectl apply -f {}", file.name));
                            assert_eq!(learner.lesson.hint().map(|hint| hint.item), Some(index), "{name}");
                            tried += 1;
                        }
                    }
                }
                let items = learner.lesson.take_action(index);
                learner.play(&items);
                if learner.lesson.next_action() == Some(index) {
                    break;
                }
            }
        }
    }
    assert!(tried >= 5, "{tried}");
}
