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
const SPELLINGS: [(&str, &str); 18] = [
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
    (" -o custom-columns=GENERATION:.metadata.generation,SPEC:.spec,STATUS:.status", " -o yaml"),
    (" -o custom-columns=NAME:.metadata.name,OWNERS:.metadata.ownerReferences", " -o json"),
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

    /// Clicks the step's actions, up to its task or through it.
    fn click_through(&mut self, solves: bool) {
        for index in self.lesson.in_view() {
            let is_task = matches!(self.lesson.scenario.items[index], Item::Task(_));
            if is_task && !solves {
                return;
            }
            if self.lesson.is_action(index) && self.lesson.mark(index) != Mark::Done {
                let items = self.lesson.take_action(index);
                self.play(&items);
            }
        }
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
fn only_a_comparison_with_the_old_size_lets_it_grow_and_never_shrink() {
    let rules = [
        ("self >= oldSelf", true),
        ("'!(oldSelf > self)'", true),
        ("self > oldSelf", false),
        ("self == oldSelf", false),
        ("self <= oldSelf", false),
        ("self >= 0", false),
        ("self >= 5", false),
    ];
    for (rule, is_right) in rules {
        let mut learner = Learner::at("changes", "One way only");
        let indent = " ".repeat(18);
        let bounded = format!("type: integer\n{indent}x-kubernetes-validations: [{{rule: {rule}}}]");
        learner.rewrite("crd.yaml", "type: integer", &bounded);
        learner.run("kubectl apply -f crd.yaml");
        assert!(learner.visit.screen.last().unwrap().output.contains("configured"), "{rule}");
        assert_eq!(learner.ticks(), if is_right { "x" } else { "-" }, "{rule}");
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

#[test]
fn no_check_minds_what_the_learner_tried_on_the_side() {
    let claim = |name: &str| {
        format!(
            "echo 'apiVersion: platform.example.com/v1\nkind: AppClaim\nmetadata: {{name: {name}}}\n\
             spec: {{tier: dev, replicas: 2, maxReplicas: 5}}' | kubectl create -f -"
        )
    };
    let detours = [
        (
            "access",
            "Only what is granted",
            "kubectl create rolebinding oops --role=database --user=dana".into(),
        ),
        ("columns", "Select by field", "kubectl delete website shop".into()),
        ("contract", "A rule of your own", claim("prod-2")),
        ("contract", "A rule of your own", claim("dev-1")),
        ("changes", "One way only", "kubectl patch volume data --type=merge -p 'spec: {size: 0}'".into()),
        ("changes", "One way only", "kubectl patch volume data --type=merge -p 'spec: {size: 50000}'".into()),
        ("status", "up to date", "kubectl patch cache pages --type=merge -p 'spec: {nodes: 4}'".into()),
    ];
    for (name, step, detour) in detours {
        let mut learner = Learner::at(name, step);
        let before = learner.visit.objects();
        learner.run(&detour);
        assert_ne!(learner.visit.objects(), before, "{:?}", learner.visit.screen.last());
        assert!(learner.ticks().ends_with('-'), "{detour}");
        learner.click_through(true);
        assert!(!learner.ticks().contains('-'), "{detour}: {}", learner.ticks());
    }
}

#[test]
fn a_solution_may_do_more_than_its_task_asks() {
    let mut learner = Learner::at("versions", "An old version is a back door");
    learner.click_through(false);
    learner.rewrite("crd.yaml", "seats: {type: integer}", "seats: {type: integer, maximum: 4}");
    learner.rewrite("crd.yaml", "- name: v1alpha1\n", "- name: v1alpha1\n      deprecated: true\n");
    learner.run("kubectl apply -f crd.yaml");
    assert!(learner.ticks().ends_with('x'));
}

#[test]
fn the_generation_to_report_is_the_present_one() {
    let mut learner = Learner::at("status", "up to date");
    learner.run("kubectl patch cache pages --type=merge -p 'spec: {nodes: 4}'");
    learner.click_through(false);
    for (generation, ticks) in [(2, "xx-"), (3, "xxx")] {
        let status = format!("status: {{nodes: 3, observedGeneration: {generation}}}");
        learner.run(&format!("kubectl patch cache pages --subresource=status --type=merge -p '{status}'"));
        assert_eq!(learner.ticks(), ticks);
    }
}

#[test]
fn a_command_that_comes_before_its_file_is_told_so() {
    let mut learner = Learner::at("access", "Join the built-in roles");
    learner.run("kubectl apply -f view.yaml");
    assert_eq!(learner.missing(), Some(&Missing::File { name: "view.yaml".into(), exists: false }));
    let items = learner.lesson.take_action(learner.lesson.hint().unwrap().item);
    learner.play(&items);
    assert!(learner.visit.files().contains_key("view.yaml") && learner.missing().is_none());

    let step = |name| {
        format!(
            "-- a.yaml --\napiVersion: v1\nkind: Namespace\nmetadata:\n  name: {name}\n-- terminal --\n\
             $ kubectl apply -f a.yaml\n| namespace/{name} created\n"
        )
    };
    let mut learner = Learner::new(&format!("# # One\n{}{}", step("first"), step("second")));
    learner.go_to(0);
    learner.run("kubectl apply -f a.yaml");
    learner.run("kubectl apply -f a.yaml");
    assert_eq!(learner.missing(), Some(&Missing::File { name: "a.yaml".into(), exists: true }));
    learner.rewrite("a.yaml", "first", "secnod");
    learner.run("kubectl apply -f a.yaml");
    assert!(matches!(learner.missing(), Some(Missing::Object(object)) if object.name == "second"));
}

#[test]
fn a_note_names_the_object_that_was_to_be_written_and_not_what_a_controller_makes_of_it() {
    let mut learner = Learner::at("access", "Join the built-in roles");
    learner.run("kubectl create rolebinding vic-view --clusterrole=view --user=vic");
    learner.run("kubectl create clusterrole other --verb=get --resource=pods");
    assert!(matches!(learner.missing(), Some(Missing::Object(object)) if object.name == "databases-view"));
}

#[test]
fn another_question_is_no_wrong_attempt_at_a_failure() {
    let mut learner = Learner::at("access", "Only what is granted");
    for verb in ["get", "create", "delete"] {
        learner.run(&format!("kubectl auth can-i {verb} databases --as dana"));
        assert_eq!((learner.ticks().as_str(), learner.missing()), ("---", None), "{verb}");
    }
    learner.run("kubectl create namespace other");
    assert_ne!(learner.missing(), Some(&Missing::Failure));
    learner.run("kubectl delete database orders");
    assert_eq!(learner.missing(), Some(&Missing::Failure));

    let mut learner = Learner::at("columns", "Select by field");
    learner.run("kubectl get websites");
    assert_eq!(learner.missing(), Some(&Missing::Output));
}

#[test]
fn a_note_speaks_of_the_last_command_only() {
    for step in ["A role and a binding", "Only what is granted"] {
        let mut learner = Learner::at("access", step);
        learner.run("kubectl get nothing");
        assert!(learner.lesson.hint().unwrap().failed);
        learner.send(&Input::Advance { ms: 2000 });
        assert!(learner.lesson.hint().unwrap().failed);
        learner.run("kubectl get namespaces");
        assert!(
            learner
                .lesson
                .hint()
                .is_none_or(|hint| !hint.failed && matches!(hint.missing, Missing::Object(_)))
        );
    }
}

#[test]
fn a_command_that_picks_objects_is_not_done_by_showing_all() {
    let mut learner = Learner::at("columns", "Any other view");
    learner.run("kubectl get websites");
    assert_eq!(learner.ticks(), "--");
    learner.run("kubectl get websites -o yaml");
    learner.run("kubectl get websites -o yaml");
    assert_eq!(learner.ticks(), "x-");
    learner.run("kubectl get websites --field-selector spec.plan=pro");
    assert_eq!(learner.ticks(), "xx");

    let mut learner = Learner::at("columns", "Select by label");
    learner.run("kubectl get websites -l env --show-labels");
    assert_eq!(learner.ticks(), "--");
}

#[test]
fn a_whole_object_shows_what_columns_do_and_a_plain_table_does_not() {
    let mut learner = Learner::at("status", "Two ways in");
    learner.run("kubectl apply -f crd.yaml; kubectl create -f pages.yaml");
    learner.run("kubectl get cache pages");
    assert_eq!(learner.ticks(), "xx---");
    learner.run("kubectl get cache pages -o yaml");
    assert_eq!(learner.ticks(), "xxx--");
}

#[test]
fn no_look_is_ticked_before_the_change_that_it_is_to_show() {
    let mut early = Vec::new();
    for (name, text) in lessons() {
        let mut learner = Learner::new(&text);
        for step in 0..learner.lesson.step_count() {
            learner.go_to(step);
            let mut is_after_change = false;
            for index in learner.lesson.in_view() {
                let Item::Command(command) = learner.lesson.scenario.items[index].clone() else { continue };
                let Some(line) = command.input.clone().filter(|_| !command.hidden) else { continue };
                if command_line::changes_cluster(&line) {
                    is_after_change |= !command.is_expected_to_fail();
                } else if is_after_change && command.ending == Ending::Finish && line.starts_with("kubectl") {
                    learner.run(&line);
                    if learner.lesson.mark(index) == Mark::Done {
                        early.push(format!("{name}: {line}"));
                    }
                }
            }
        }
    }
    assert_eq!(early, [""; 0]);
}

#[test]
fn a_look_at_something_new_does_not_wait_for_a_change_that_was_left_out() {
    let mut learner = Learner::new(
        "# # One\n$ kubectl create ns a\n| namespace/a created\n$ kubectl create ns b\n| namespace/b created\n\
         $ kubectl get ns b -o name\n| namespace/b\n",
    );
    learner.go_to(0);
    learner.run("kubectl create ns b");
    learner.run("kubectl get ns b -o yaml");
    assert_eq!(learner.ticks(), "-xx");
}

#[test]
fn a_solution_that_can_no_longer_work_says_so() {
    let mut learner = Learner::at("ownership", "Server-side apply");
    learner.run("kubectl delete gateway edge; kubectl apply --server-side -f edge.yaml");
    learner.click_through(false);
    learner.run("kubectl apply --server-side --field-manager=platform -f edge.yaml");
    learner.click_through(true);
    assert_eq!((learner.ticks().as_str(), learner.missing()), ("xxxx-", Some(&Missing::Precondition)));

    let mut learner = Learner::at("ownership", "Server-side apply");
    learner.click_through(false);
    learner.run("kubectl apply --server-side --field-manager=platform -f edge.yaml");
    assert!(matches!(learner.missing(), Some(Missing::Said(_))));
}

#[test]
fn a_whole_object_shows_what_a_described_table_does() {
    let mut learner = Learner::at("guard-rails", "How many");
    learner.run("kubectl create quota databases --hard=count/databases.example.com=1");
    learner.send(&Input::Advance { ms: 4000 });
    learner.run("kubectl create -f two.yaml");
    assert_eq!(learner.ticks(), "xx-");
    learner.run("kubectl get quota databases -o yaml");
    assert_eq!(learner.ticks(), "xxx");
}

#[test]
fn a_refusal_of_another_value_gets_a_note() {
    let mut learner = Learner::at("deletion", "Stuck in Terminating");
    let patch = r#"[{"op":"add","path":"/metadata/finalizers/-","value":"example.com/other"}]"#;
    learner.run(&format!("kubectl patch bucket photos --type=json -p '{patch}'"));
    assert_eq!(learner.missing(), Some(&Missing::SameFailure));
}

#[test]
fn an_empty_answer_counts_only_for_the_question_that_was_to_be_asked() {
    let mut learner = Learner::at("first-crd", "Your first CRD");
    learner.run("kubectl api-resources --api-group=stable.exmple.com");
    assert_eq!(learner.ticks(), "--");
    learner.run("k api-resources --api-group 'stable.example.com'");
    assert_eq!(learner.ticks(), "-x");
}
