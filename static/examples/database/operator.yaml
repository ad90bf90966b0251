# Runs a server with a volume for each Database, backs it up on a schedule, and once more before it goes.
apiVersion: crd-playground.local/v1
kind: Operator
metadata:
  name: database-operator
spec:
  for: {apiVersion: example.com/v1, kind: Database}
  serviceAccountName: database-operator
  variables:
    - name: labels
      value:
        database: ${ self.metadata.name }
    - name: backup
      value:
        template:
          spec:
            restartPolicy: Never
            containers:
              - name: dump
                image: postgres:${ self.spec.version }
                command: [pg_dumpall, "--host=${ self.metadata.name }"]
  children:
    - name: claim
      template:
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata:
          name: ${ self.metadata.name }-data
        spec:
          accessModes: [ReadWriteOnce]
          resources:
            requests:
              storage: ${ self.spec.storage }
    - name: service
      template:
        apiVersion: v1
        kind: Service
        metadata:
          name: ${ self.metadata.name }
        spec:
          clusterIP: None
          selector: ${ variables.labels }
          ports:
            - port: 5432
    - name: server
      template:
        apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: ${ self.metadata.name }
        spec:
          serviceName: ${ children.service.metadata.name }
          selector:
            matchLabels: ${ variables.labels }
          template:
            metadata:
              labels: ${ variables.labels }
            spec:
              containers:
                - name: postgres
                  image: postgres:${ self.spec.version }
                  volumeMounts:
                    - {name: data, mountPath: /var/lib/postgresql/data}
              volumes:
                - name: data
                  persistentVolumeClaim:
                    claimName: ${ children.claim.metadata.name }
    - name: backups
      when: ${ has(self.spec.backupSchedule) }
      template:
        apiVersion: batch/v1
        kind: CronJob
        metadata:
          name: ${ self.metadata.name }-backup
        spec:
          schedule: ${ self.spec.backupSchedule }
          jobTemplate:
            spec: ${ variables.backup }
  status:
    phase: "${ has(children.server.status.readyReplicas) ? 'Running' : 'Starting' }"
    endpoint: ${ self.metadata.name }.${ self.metadata.namespace }.svc:5432
    lastBackupTime: ${ children.?backups.status.lastSuccessfulTime }
  conditions:
    - type: Ready
      status: ${ self.status.phase == 'Running' }
      reason: ${ self.status.phase }
  events:
    - when: ${ has(self.status.lastBackupTime) }
      reason: BackedUp
      message: Backup finished at ${ self.status.lastBackupTime }
  finalizer:
    name: example.com/last-backup
    children:
      - name: lastBackup
        template:
          apiVersion: batch/v1
          kind: Job
          metadata:
            name: ${ self.metadata.name }-last-backup-${ self.metadata.uid.substring(0, 5) }
          spec: ${ variables.backup }
    until: ${ has(children.lastBackup.status.succeeded) }
