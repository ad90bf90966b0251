//! Folders as repositories have them: kustomizations, charts, encrypted files and other YAML among the manifests.

use crate::{CRD, Folder, jar};

/// Laid out as kubebuilder does it.
fn operator_project() -> Folder {
    let folder = Folder::new();
    let patch = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: jars.shop.example.com, labels: {patched: 'true'}}
";
    folder.write("config/crd/bases/jars.yaml", CRD);
    folder.write("config/crd/patches/label_in_jars.yaml", patch);
    folder.write("config/crd/patches/for_later.yaml", patch);
    folder.write(
        "config/crd/kustomizeconfig.yaml",
        "namespace:\n- {kind: Service, path: metadata/namespace}\n",
    );
    folder.write(
        "config/crd/kustomization.yaml",
        "resources:
- bases/jars.yaml
patches:
- path: patches/label_in_jars.yaml
#- path: patches/for_later.yaml
configurations:
- kustomizeconfig.yaml
",
    );
    folder.write("config/default/jar.yaml", jar("a", "count: 1"));
    folder.write("config/default/more.yaml", jar("a", "count: 10"));
    folder.write("config/default/jar_patch.yaml", jar("a", "note: for later"));
    folder.write(
        "config/default/kustomization.yaml",
        "resources: [../crd, jar.yaml]\npatches:\n- path: more.yaml\npatchesStrategicMerge:\n#- jar_patch.yaml\n",
    );
    folder
}

#[test]
fn every_command_reads_a_kubebuilder_project() {
    let folder = operator_project();
    folder.expect("$P validate config", 0, &["7 files skipped", "2 objects: 2 valid"]);
    folder.expect(
        "$P validate config --show-skipped",
        0,
        &[
            "config/default/more.yaml: a kustomization's patch",
            "config/crd/kustomization.yaml: a kustomization",
        ],
    );
    folder.expect("$P validate config -o json", 0, &[r#""reason": "patch""#]);
    folder.expect("$P validate --crd config/crd config/default/jar.yaml", 0, &["1 valid"]);
    folder.expect("$P schema config/crd", 0, &[r#""const": "Jar""#, "4 files skipped"]);
    folder.expect("$P diff crd.yaml config/crd", 0, &["nothing breaks"]);
    let _server = folder.serve("-f config/crd");
    folder.expect("kubectl get crd -o name", 0, &["jars.shop.example.com"]);
}

#[test]
fn a_file_that_is_named_is_never_skipped() {
    operator_project().expect("$P validate --crd crd.yaml config/default/more.yaml", 1, &["spec.count"]);
}

#[test]
fn rendering_validates_what_would_be_applied() {
    let folder = operator_project();
    folder.expect(
        "$P validate config --render",
        1,
        &["config/default (kubectl kustomize)", "2 objects: 1 valid, 1 invalid"],
    );
    folder.write("config/default/more.yaml", jar("a", "count: 2"));
    folder.expect("$P validate config --render", 0, &["2 objects: 2 valid"]);
    folder.expect("rm config/default/jar.yaml; $P validate config --render", 1, &["jar.yaml", "1 invalid"]);
    folder.expect("PATH= $P validate config --render", 2, &["--render cannot run kubectl"]);

    folder.expect("$P validate $FIXTURES/chart", 0, &["3 files skipped", "1 object: 1 valid"]);
    folder.expect("$P validate $FIXTURES/chart --render", 0, &["3 objects: 3 valid"]);
}

#[test]
fn other_yaml_is_skipped_and_a_broken_manifest_is_not() {
    let folder = Folder::new();
    folder.write(
        "secret.enc.yaml",
        jar("a", "count: ENC[AES256_GCM,data:x]") + "sops: {mac: x, version: 3.9.0}\n",
    );
    folder.write("compose.yaml", "services: {web: {image: nginx}}\n");
    folder.write("tsconfig.json", "// Not even JSON.\n{ strict: [ }\n");
    folder.write("datasources.yaml", "apiVersion: 1\ndatasources: []\n");
    folder.write("kind.yaml", "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\n");
    folder.expect(
        "$P validate . --show-skipped",
        0,
        &["5 files skipped", "secret.enc.yaml: encrypted by SOPS", "compose.yaml: it has no apiVersion"],
    );
    let valid = jar("a", "count: 1");
    for broken in [
        valid.replace("apiVersion", "apiversion"),
        valid.replace("kind: Jar\n", ""),
        valid.replace("count: 1", "count: [1"),
        valid.replace(": ", ":").replace(":\n", "\n"),
        valid.split_once("Jar\n").unwrap().1.into(),
    ] {
        folder.write("jar.yaml", broken);
        folder.expect("$P validate .", 1, &["jar.yaml", "1 invalid"]);
    }
}

#[test]
fn exclusions_match_names_and_paths() {
    let folder = Folder::new();
    folder.write("app/testdata/bad.yaml", jar("a", "count: 10"));
    folder.expect("$P validate .", 1, &[]);
    for pattern in ["testdata", "testdata/", "bad.*", "./app/testdata", "app/*/*.yaml", "**/bad.yaml"] {
        folder.expect(&format!("$P validate . --exclude '{pattern}'"), 0, &["1 file skipped"]);
    }
    folder.expect("$P validate . --exclude 'app/*.yaml'", 1, &[]);
    folder.expect("$P validate . --exclude '['", 2, &["cannot read --exclude"]);
}

#[test]
fn linked_folders_are_followed_once() {
    let folder = Folder::new();
    folder.write("shared/bad.yaml", jar("a", "count: 10"));
    folder.write("app/crd.yaml", CRD);
    folder.expect(
        "ln -s ../shared app/one && ln -s ../shared app/two && ln -s . app/loop && ln -s gone app/stale",
        0,
        &[],
    );
    folder.expect("$P validate app", 1, &["app/one/bad.yaml", "2 objects: 1 valid, 1 invalid"]);
    folder.expect("ln -s gone app/stale.yaml; $P validate app", 1, &["app/stale.yaml", "2 invalid"]);
}

#[test]
fn a_slip_in_a_built_in_kind_is_never_ignored() {
    let folder = Folder::new();
    let validate = |api_version: &str, kind: &str| {
        folder.write("a.yaml", format!("{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: a}}}}"));
        folder.run("$P validate --ignore-missing a.yaml")
    };
    for (api_version, kind, advice) in [
        ("apps/v1", "Deploymnet", "there is apps/v1 Deployment"),
        ("v1", "Configmap", "there is v1 ConfigMap"),
        ("v1", "Deployment", "there is apps/v1 Deployment"),
        ("app/v1", "StatefulSet", "there is apps/v1 StatefulSet"),
        ("batch/v1beta1", "CronJob", "there is batch/v1 CronJob"),
        ("extensions/v1beta1", "Ingress", "there is networking.k8s.io/v1 Ingress"),
        ("rbac.authorisation.k8s.io/v1", "Role", "there is rbac.authorization.k8s.io/v1 Role"),
        ("policy/v1beta1", "PodSecurityPolicy", "removed in Kubernetes 1.25"),
    ] {
        let (status, output) = validate(api_version, kind);
        assert!(status == 1 && output.contains(advice), "{api_version} {kind}: {output}");
    }
    for (api_version, kind) in
        [("serving.knative.dev/v1", "Service"), ("gateway.networking.k8s.io/v1", "Gateway")]
    {
        assert_eq!(validate(api_version, kind), (0, "1 object: 0 valid, 0 invalid, 1 skipped\n".into()));
    }
}
