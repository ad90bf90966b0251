//! What changed after 1.34 in the built-in kinds.

use crate::Release;

/// The engine's own questions, which are no part of the stable API.
#[doc(hidden)]
impl Release {
    /// Since 1.35, neither the table nor the description of a ServiceAccount has its secrets.
    pub fn hides_secrets_of_service_accounts(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.35, the roles `view` and `edit` cover the events of `events.k8s.io`.
    pub fn has_event_rules_in_user_roles(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.35, a Service's `trafficDistribution: PreferClose` earns a warning.
    pub fn deprecates_prefer_close(self) -> bool {
        self >= Self::V1_35
    }

    /// The feature gate `HostnameOverride` is on by default since 1.35.
    pub fn has_hostname_override(self) -> bool {
        self >= Self::V1_35
    }

    /// The feature gate `ImageVolume` is on by default since 1.35.
    pub fn has_image_volumes(self) -> bool {
        self >= Self::V1_35
    }

    /// The feature gate `ContainerRestartRules` is on by default since 1.35.
    pub fn has_container_restart_rules(self) -> bool {
        self >= Self::V1_35
    }

    /// The feature gate `EnvFiles` is on by default since 1.35.
    pub fn has_env_files(self) -> bool {
        self >= Self::V1_35
    }

    /// The feature gate `HPAConfigurableTolerance` is on by default since 1.35.
    pub fn has_autoscaler_tolerance(self) -> bool {
        self >= Self::V1_35
    }

    /// 1.35 added the operators `Lt` and `Gt` to tolerations, behind a feature gate that is off.
    pub fn knows_comparing_tolerations(self) -> bool {
        self >= Self::V1_35
    }

    /// The minor version of the newest Pod Security Standards that it knows. Those of 1.35 ask less of a pod with
    /// `hostUsers: false`, and those of 1.37 allow two more sysctls.
    pub fn pod_security_version(self) -> u32 {
        self.max(Self::V1_34).minor().into()
    }

    /// The feature gate `RelaxedServiceNameValidation` is on by default since 1.36.
    pub fn allows_digit_first_in_service_names(self) -> bool {
        self >= Self::V1_36
    }

    /// The feature gate `StrictIPCIDRValidation` is on by default since 1.36.
    pub fn refuses_ambiguous_addresses(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, a Service's `externalIPs` earn a warning.
    pub fn deprecates_external_ips(self) -> bool {
        self >= Self::V1_36
    }

    /// 1.36 reworded the errors of `maxReplicas`, `resizePolicy` and a RuntimeClass's `handler`.
    pub fn has_reworded_built_in_errors(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, the table of IngressClasses says which is the default.
    pub fn marks_default_ingress_class(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, the role `system:monitoring` covers `/flagz` and `/statusz`.
    pub fn lets_monitoring_read_status_pages(self) -> bool {
        self >= Self::V1_36
    }

    /// ClusterTrustBundle, PodCertificateRequest and their volumes became `v1` in 1.37.
    pub fn has_pod_certificates(self) -> bool {
        self >= Self::V1_37
    }

    /// DeviceTaintRule became `v1` in 1.37.
    pub fn has_device_taint_rules(self) -> bool {
        self >= Self::V1_37
    }

    /// StorageVersionMigration became `v1` in 1.37.
    pub fn has_storage_version_migrations(self) -> bool {
        self >= Self::V1_37
    }

    /// 1.37 gave CSINode a status.
    pub fn has_csi_node_status(self) -> bool {
        self >= Self::V1_37
    }

    /// The feature gate `MaxUnavailableStatefulSet` is on by default since 1.37.
    pub fn has_stateful_set_max_unavailable(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, a HorizontalPodAutoscaler has a generation.
    pub fn has_autoscaler_generations(self) -> bool {
        self >= Self::V1_37
    }

    /// The feature gate `HPAScaleToZero` is on by default since 1.37.
    pub fn autoscales_to_zero(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, the errors that come from markers on Go's types replace those written by hand.
    pub fn validates_declaratively(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.36, the resources of a suspended Job may change, also after it has run: `MutablePodResourcesForSuspendedJobs`.
    pub fn lets_suspended_jobs_change(self) -> bool {
        self >= Self::V1_36
    }

    /// The feature gate `RestartAllContainersOnContainerExits` is on by default since 1.36.
    pub fn restarts_all_containers(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.36, only a sidecar among init containers may restart to be resized.
    pub fn refuses_resize_restarts_of_init_containers(self) -> bool {
        self >= Self::V1_36
    }

    /// The feature gate `MutableCSINodeAllocatableCount` is on by default since 1.35.
    pub fn has_mutable_csi_node_counts(self) -> bool {
        self >= Self::V1_35
    }

    /// Since 1.37, the error of an `endPort` below its `port` quotes the former.
    pub fn quotes_end_ports(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.36, the fixed fields of a StorageClass are "immutable", and no longer "forbidden" to update.
    pub fn has_reworded_storage_class_errors(self) -> bool {
        self >= Self::V1_36
    }

    /// Since 1.37, the reason of an authorizer that has no opinion starts with its name.
    pub fn names_authorizers_in_reasons(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.37, the server's internal types of a pod have the fields of the API's, in the same places.
    pub fn lays_out_pods_as_the_api_does(self) -> bool {
        self >= Self::V1_37
    }

    /// The feature gate `VolumeLimitScaling` is on by default since 1.37.
    pub fn scales_volume_limits(self) -> bool {
        self >= Self::V1_37
    }

    /// Since 1.35, a CSI driver's name that is missing is not also malformed.
    pub fn stops_at_missing_driver_names(self) -> bool {
        self >= Self::V1_35
    }
}
