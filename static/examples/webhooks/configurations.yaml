# Both ask for v2. A request in v1 is converted for them.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: app-defaults
webhooks:
  - name: defaults.apps.example.com
    clientConfig:
      service: {namespace: default, name: app-webhook, path: /mutate}
    rules:
      - {operations: [CREATE], apiGroups: [example.com], apiVersions: [v2], resources: [apps]}
    sideEffects: None
    admissionReviewVersions: [v1]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: app-checks
webhooks:
  - name: checks.apps.example.com
    clientConfig:
      service: {namespace: default, name: app-webhook, path: /validate}
    rules:
      - {operations: [CREATE, UPDATE], apiGroups: [example.com], apiVersions: [v2], resources: [apps]}
    failurePolicy: Fail
    sideEffects: None
    admissionReviewVersions: [v1]
