apiVersion: v1
kind: ServiceAccount
metadata:
  name: database-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: database-operator
rules:
  - apiGroups: [example.com]
    resources: [databases]
    verbs: [get, list, watch, patch]
  - apiGroups: [example.com]
    resources: [databases/status]
    verbs: [update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [create, patch, delete]
  - apiGroups: [""]
    resources: [services, persistentvolumeclaims]
    verbs: [create, patch, delete]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: database-operator
roleRef:
  kind: ClusterRole
  name: database-operator
  apiGroup: rbac.authorization.k8s.io
subjects:
  - kind: ServiceAccount
    name: database-operator
    namespace: default
