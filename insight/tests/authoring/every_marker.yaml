apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Pet, plural: pets, singular: pet, shortNames: [pt, pe], categories: [farm-animals]}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.count, statusReplicasPath: .status.count, labelSelectorPath: .status.selector}
      selectableFields: [{jsonPath: .spec.size}]
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: How many, type: integer, format: int32, priority: 1, description: "All, in all", jsonPath: .spec.count}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations: [{rule: "self.metadata.name != ''"}]
          properties:
            spec:
              type: object
              required: [size]
              default: {size: Small, count: 2}
              minProperties: 1
              x-kubernetes-map-type: atomic
              x-kubernetes-validations:
                - rule: self.count > 1
                  message: too few
                  reason: FieldValueForbidden
                  fieldPath: .count
                - rule: |
                    !oldSelf.hasValue() ||
                      self.size == oldSelf.value().size
                  optionalOldSelf: true
                  messageExpression: "'it was ' + \"another\""
              properties:
                size: {type: string, enum: [Small, Large, "1", "true", ""], default: Small, title: The size, example: Large}
                count: {type: integer, format: int32, minimum: -3, maximum: 10, exclusiveMaximum: true, default: -1}
                weight: {type: number, minimum: 0.5, exclusiveMinimum: true, multipleOf: 0.25, default: 1.75}
                code: {type: integer, enum: [301, 302]}
                tame: {type: boolean, default: false}
                born: {type: string, format: date-time, nullable: true}
                port: {x-kubernetes-int-or-string: true, pattern: '^\d+%$', default: 80}
                raw: {type: object, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-embedded-resource: true}
                anything: {x-kubernetes-preserve-unknown-fields: true, default: [1, a, {b: null}]}
                tags:
                  type: array
                  default: []
                  minItems: 0
                  maxItems: 4
                  x-kubernetes-list-type: set
                  items: {type: string, minLength: 2, maxLength: 9, x-kubernetes-validations: [{rule: self != 'x'}]}
                grid:
                  type: array
                  default: [[1], []]
                  items: {type: array, maxItems: 3, items: {type: integer, minimum: 1}}
                labels:
                  type: object
                  default: {}
                  maxProperties: 5
                  x-kubernetes-map-type: granular
                  additionalProperties: {type: string, maxLength: 63}
                toys:
                  type: array
                  default: [{name: ball, kind: Round}]
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, kind]
                  items:
                    type: object
                    required: [name, kind]
                    x-kubernetes-validations: [{rule: self.name != self.kind}]
                    properties: {name: {type: string}, kind: {type: string}}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: "Use v1, please: it's \"better\"."
      schema: {openAPIV3Schema: {type: object}}
    - name: v1alpha1
      served: false
      storage: false
      deprecated: true
      schema: {openAPIV3Schema: {type: object}}
