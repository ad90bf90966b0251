apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pizzaorders.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: PizzaOrder
    plural: pizzaorders
    shortNames: [pizza]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Pizza, type: string, jsonPath: .spec.pizza}
        - {name: Phase, type: string, jsonPath: .status.phase}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [pizza, paymentSecret]
              properties:
                pizza: {type: string, enum: [margherita, funghi, diavola]}
                paymentSecret:
                  description: The name of a Secret with the key "card".
                  type: string
            status:
              type: object
              properties:
                phase: {type: string}
                paidAt: {type: string, format: date-time}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer}
                      lastTransitionTime: {type: string, format: date-time}
