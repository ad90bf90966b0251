//! `serve`, under a controller built on kube's runtime.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::{ApiResource, DeleteParams, DynamicObject, Patch, PatchParams};
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::runtime::controller::{Action, Controller};
use kube::runtime::finalizer::{Event, finalizer};
use kube::runtime::watcher;
use kube::{Api, Client, Config, ResourceExt, discovery};
use serde_json::json;
use tokio::task::spawn_blocking;

use crate::{Folder, jar};

struct Apis {
    jars: Api<DynamicObject>,
    labels: Api<ConfigMap>,
}

/// Keeps a ConfigMap for each jar, and copies the count to the status.
async fn reconcile(event: Event<DynamicObject>, apis: &Apis) -> kube::Result<Action> {
    match event {
        Event::Apply(jar) => {
            let name = jar.name_any();
            let params = PatchParams::apply("labeller");
            let label = json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": { "name": name } });
            apis.labels.patch(&name, &params, &Patch::Apply(label)).await?;
            let status = json!({ "status": { "counted": jar.data["spec"]["count"] } });
            apis.jars.patch_status(&name, &PatchParams::default(), &Patch::Merge(status)).await?;
        }
        Event::Cleanup(jar) => drop(apis.labels.delete(&jar.name_any(), &DeleteParams::default()).await?),
    }
    Ok(Action::await_change())
}

async fn control(client: Client, resource: ApiResource) {
    let apis = Apis {
        jars: Api::default_namespaced_with(client.clone(), &resource),
        labels: Api::default_namespaced(client),
    };
    let with_finalizer = |jar, apis: Arc<Apis>| async move {
        finalizer(&apis.jars, "shop.example.com/label", jar, |event| reconcile(event, &apis)).await
    };
    // Streaming lists need initial events, and the bookmark that ends them.
    Controller::new_with(apis.jars.clone(), watcher::Config::default().streaming_lists(), resource)
        .run(with_finalizer, |_, _, _| Action::requeue(Duration::from_millis(100)), Arc::new(apis))
        .for_each(async |_| ())
        .await;
}

#[tokio::test]
async fn a_controller_keeps_its_finalizer_and_the_status() {
    let folder = Folder::new();
    folder.write("jam.yaml", jar("jam", "count: 2"));
    let _server = folder.serve("-f jam.yaml -f crd.yaml");
    let kubeconfig = Kubeconfig::read_from(folder.path("kubeconfig")).unwrap();
    let client = Client::try_from(
        Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await.unwrap(),
    )
    .unwrap();
    let (resource, _) =
        discovery::group(&client, "shop.example.com").await.unwrap().recommended_kind("Jar").unwrap();
    let jars = Api::<DynamicObject>::all_with(client.clone(), &resource);
    assert_eq!(jars.list_metadata(&Default::default()).await.unwrap().items[0].name_any(), "jam");
    tokio::spawn(control(client, resource));

    let user = move || {
        folder.expect("kubectl wait jar/jam --for jsonpath={.status.counted}=2 --timeout 1m", 0, &[]);
        folder.expect(
            "kubectl get jar/jam configmap/jam -o jsonpath={..finalizers}",
            0,
            &["shop.example.com/label"],
        );
        folder.expect(r#"kubectl patch jar jam --type merge -p '{"spec":{"count":3}}'"#, 0, &[]);
        folder.expect("kubectl wait jar/jam --for jsonpath={.status.counted}=3 --timeout 1m", 0, &[]);
        folder.expect("kubectl delete jar jam --timeout 1m", 0, &[]);
        folder.expect("kubectl get configmap jam", 1, &["NotFound"]);
    };
    spawn_blocking(user).await.unwrap();
}
