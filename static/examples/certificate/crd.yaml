apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: certificates.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Certificate
    plural: certificates
    shortNames: [cert]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Secret, type: string, jsonPath: .spec.secretName}
        - {name: Revision, type: integer, jsonPath: .status.revision}
        - {name: Not after, type: string, jsonPath: .status.notAfter}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [secretName, dnsNames]
              x-kubernetes-validations:
                - rule: self.renewBefore < self.duration
                  message: renewBefore must be shorter than duration
              properties:
                secretName: {type: string, minLength: 1}
                dnsNames:
                  type: array
                  minItems: 1
                  items: {type: string}
                duration: {type: string, format: duration, default: 2160h}
                renewBefore: {type: string, format: duration, default: 720h}
            status:
              type: object
              properties:
                revision: {type: integer}
                notAfter: {type: string, format: date-time}
                renewalTime: {type: string, format: date-time}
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
