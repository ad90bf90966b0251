apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: sites
webhooks:
  - name: default.web.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: system, name: webhooks, path: /mutate-web-example-com-v1-site}
    rules:
      - {apiGroups: [web.example.com], apiVersions: [v1], resources: [sites], operations: [CREATE, UPDATE]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: sites
webhooks:
  - name: validate.web.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: system, name: webhooks, path: /validate-web-example-com-v1-site}
    rules:
      - {apiGroups: [web.example.com], apiVersions: [v1], resources: [sites], operations: [CREATE, UPDATE, DELETE]}
