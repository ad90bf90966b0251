# Writes a Secret for each Certificate, and renews it before it expires. Its contents are placeholders.
apiVersion: crd-playground.local/v1
kind: Operator
metadata:
  name: certificate-operator
spec:
  for: {apiVersion: example.com/v1, kind: Certificate}
  serviceAccountName: certificate-operator
  lookups:
    - name: secret
      apiVersion: v1
      kind: Secret
      objectName: ${ self.spec.secretName }
  variables:
    - name: names
      value: ${ self.spec.dnsNames.join(',') }
    # What the Secret says about itself; nothing, if it is gone.
    - name: issued
      value: ${ lookups.?secret.metadata.annotations.orValue({}) }
    - name: fresh
      value: >
        ${ variables.issued[?'example.com/names'].orValue('') == variables.names
           && 'example.com/not-after' in variables.issued
           && now < timestamp(variables.issued['example.com/not-after']) - duration(self.spec.renewBefore) }
    - name: notAfter
      value: >
        ${ variables.fresh ? timestamp(variables.issued['example.com/not-after'])
                           : now + duration(self.spec.duration) }
  children:
    - name: secret
      template:
        apiVersion: v1
        kind: Secret
        metadata:
          name: ${ self.spec.secretName }
          annotations:
            example.com/names: ${ variables.names }
            example.com/not-after: ${ variables.notAfter }
        data:
          tls.crt: ${ base64.encode('not a certificate for ' + variables.names + ' until ' + variables.notAfter) }
          tls.key: ${ base64.encode('not a key') }
  status:
    revision: "${ self.?status.revision.orValue(0) + (variables.fresh ? 0 : 1) }"
    notAfter: ${ variables.notAfter }
    renewalTime: ${ timestamp(variables.notAfter) - duration(self.spec.renewBefore) }
  conditions:
    - type: Ready
      status: true
      reason: Issued
  events:
    - reason: Issued
      message: Revision ${ self.status.revision } is valid until ${ self.status.notAfter }
  requeueAfter: ${ self.status.renewalTime }
