# Keeps a Deployment and a Service for each Website, and reports how many pods are ready.
apiVersion: crd-playground.local/v1
kind: Operator
metadata:
  name: website-operator
spec:
  for: {apiVersion: example.com/v1, kind: Website}
  serviceAccountName: website-operator
  variables:
    - name: labels
      value:
        website: ${ self.metadata.name }
  children:
    - name: deployment
      template:
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: ${ self.metadata.name }
        spec:
          replicas: ${ self.spec.replicas }
          selector:
            matchLabels: ${ variables.labels }
          template:
            metadata:
              labels: ${ variables.labels }
            spec:
              containers:
                - name: web
                  image: ${ self.spec.image }
                  ports:
                    - containerPort: 80
    - name: service
      when: ${ self.spec.expose }
      template:
        apiVersion: v1
        kind: Service
        metadata:
          name: ${ self.metadata.name }
        spec:
          selector: ${ variables.labels }
          ports:
            - port: 80
  status:
    replicas: ${ children.deployment.status.?replicas.orValue(0) }
    readyReplicas: ${ children.deployment.status.?readyReplicas.orValue(0) }
    url: ${ children.?service.metadata.optMap(m, 'http://' + m.name + '.' + m.namespace + '.svc') }
  conditions:
    - type: Ready
      status: ${ self.status.readyReplicas == self.spec.replicas }
      reason: "${ self.status.readyReplicas == self.spec.replicas ? 'AllPodsReady' : 'WaitingForPods' }"
      message: ${ self.status.readyReplicas } of ${ self.spec.replicas } pods are ready
  events:
    - when: ${ self.status.readyReplicas == self.spec.replicas }
      reason: Ready
      message: Serving with ${ self.spec.replicas } pods
