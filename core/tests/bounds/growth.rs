//! Ten times the job may read and allocate twelve times as much.

use api::Release;
use cluster::store::reads;

use super::heap::measure;
use super::*;

const SMALL: usize = 15;
const ROLES: &str = "/apis/rbac.authorization.k8s.io/v1/clusterroles";
const ADMISSION: &str = "/apis/admissionregistration.k8s.io/v1";

#[track_caller]
fn assert_linear(job: fn(&mut Playground, usize)) {
    assert_linear_on(Release::DEFAULT, job);
}

#[track_caller]
fn assert_linear_on(release: Release, job: fn(&mut Playground, usize)) {
    let playground = || Playground::with_release(release, Options::default());
    // What is computed on first use would flatter the ratio.
    job(&mut playground(), 1);
    let [small, large] = [SMALL, 10 * SMALL].map(|size| {
        let mut playground = playground();
        let before = reads();
        let usage = measure(|| job(&mut playground, size));
        [reads() - before, usage.allocated as u64]
    });
    assert!(
        large[0] <= 12 * small[0] && large[1] <= 12 * small[1],
        "objects read and bytes allocated grow from {small:?} to {large:?}"
    );
}

fn release_finalizers(playground: &mut Playground, size: usize, path: &str, head: &Value, deletion: &str) {
    for number in 0..size {
        let mut object = head.clone();
        object["metadata"] = json!({"name": format!("o{number}"), "finalizers": ["example.com/hold"]});
        create(playground, path, object);
    }
    run(playground, &format!("kubectl delete {deletion} --wait=false"));
    for number in 0..size {
        patch(playground, &format!("{path}/o{number}"), json!({"metadata": {"finalizers": null}}));
    }
    assert_eq!(playground.run(&format!("kubectl get {deletion}")).code, 1);
}

#[test]
fn finalizers_in_a_terminating_namespace() {
    assert_linear(|playground, size| {
        run(playground, "kubectl create namespace team");
        release_finalizers(
            playground,
            size,
            "/api/v1/namespaces/team/configmaps",
            &json!({}),
            "namespace team",
        );
    });
}

#[test]
fn finalizers_of_a_terminating_definition() {
    assert_linear(|playground, size| {
        create(playground, CRDS, definition("Thing", open_schema()));
        let head = json!({"apiVersion": "example.com/v1", "kind": "Thing"});
        let path = "/apis/example.com/v1/namespaces/default/things";
        release_finalizers(playground, size, path, &head, "crd things.example.com");
    });
}

#[test]
fn creates_under_a_quota() {
    assert_linear(|playground, size| {
        let quota = json!({"metadata": {"name": "all"}, "spec": {"hard": {"configmaps": size.to_string()}}});
        create(playground, "/api/v1/namespaces/default/resourcequotas", quota);
        for number in 0..size {
            create(playground, CONFIG_MAPS, json!({"metadata": {"name": format!("c{number}")}}));
        }
        assert!(playground.run("kubectl create configmap more").stderr.contains("exceeded quota"));
    });
}

#[test]
fn aggregated_roles() {
    assert_linear(|playground, size| {
        for number in 0..size {
            let labels = json!({"team": number.to_string()});
            let rule = json!({"clusterRoleSelectors": [{"matchLabels": labels}]});
            create(
                playground,
                ROLES,
                json!({"metadata": {"name": format!("all{number}")}, "aggregationRule": rule}),
            );
            let rules = json!([{"apiGroups": [""], "resources": [format!("r{number}")], "verbs": ["get"]}]);
            let metadata = json!({"name": format!("part{number}"), "labels": labels});
            create(playground, ROLES, json!({"metadata": metadata, "rules": rules}));
        }
        assert_eq!(
            run(playground, "kubectl get clusterrole all0 -o jsonpath={.rules[*].resources[*]}"),
            "r0"
        );
    });
}

/// Each is bound, and is about Secrets.
fn create_policies(playground: &mut Playground, size: usize, resource: &str, spec: Value, binding: Value) {
    for number in 0..size {
        let metadata = json!({"name": format!("p{number}")});
        let (mut spec, mut binding) = (spec.clone(), binding.clone());
        spec["matchConstraints"] = json!({"resourceRules": [secrets()]});
        binding["policyName"] = metadata["name"].clone();
        for (suffix, spec) in [("policies", spec), ("policybindings", binding)] {
            let path = format!("{ADMISSION}/{resource}{suffix}");
            create(playground, &path, json!({"metadata": metadata, "spec": spec}));
        }
    }
    run(playground, "kubectl create configmap allowed");
}

fn secrets() -> Value {
    json!({"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["secrets"]})
}

#[test]
fn policies_that_do_not_match() {
    assert_linear(|playground, size| {
        let spec = json!({"validations": [{"expression": "false"}]});
        create_policies(
            playground,
            size,
            "validatingadmission",
            spec,
            json!({"validationActions": ["Deny"]}),
        );
    });
}

#[test]
fn mutating_policies_that_do_not_match() {
    assert_linear_on(Release::LATEST, |playground, size| {
        let mutation = json!({"patchType": "JSONPatch", "jsonPatch": {"expression": "[JSONPatch{op: 'remove', path: '/data'}]"}});
        let spec = json!({"mutations": [mutation], "reinvocationPolicy": "Never"});
        create_policies(playground, size, "mutatingadmission", spec, json!({}));
    });
}

#[test]
fn webhooks_that_do_not_match() {
    assert_linear(|playground, size| {
        for number in 0..size {
            let webhook = json!({
                "name": "secrets.example.com",
                "clientConfig": {"service": {"namespace": "default", "name": "absent"}},
                "rules": [secrets()],
                "sideEffects": "None",
                "admissionReviewVersions": ["v1"],
            });
            let configuration = json!({"metadata": {"name": format!("w{number}")}, "webhooks": [webhook]});
            create(playground, &format!("{ADMISSION}/validatingwebhookconfigurations"), configuration);
        }
        run(playground, "kubectl create configmap allowed");
    });
}

#[test]
fn definitions_created_and_deleted() {
    assert_linear(|playground, size| {
        for number in 0..size {
            create(playground, CRDS, definition(&format!("Kind{number}"), open_schema()));
        }
        for number in 0..size {
            send(playground, Request::new("DELETE", &format!("{CRDS}/kind{number}s.example.com")));
        }
        assert_eq!(playground.run("kubectl get apiservice v1.example.com").code, 1);
    });
}

#[test]
fn commands_beside_many_timers() {
    assert_linear(|playground, size| {
        for number in 0..size {
            let about = json!({"kind": "Pod", "namespace": "default", "name": "a"});
            let event = json!({"metadata": {"name": format!("e{number}")}, "involvedObject": about});
            create(playground, "/api/v1/namespaces/default/events", event);
            run(playground, "true");
        }
    });
}

#[test]
fn lines_appended_to_a_file() {
    assert_linear(|playground, size| {
        playground.write_file("line", &"x".repeat(1000));
        run(playground, &format!("for n in $(seq {size}); do cat line >> all; done"));
        assert!(playground.read_file("all").unwrap().len() >= 1000 * size);
    });
}
