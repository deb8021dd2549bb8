package upstream

// A kubeType is the shape of one of Kubernetes' types. Its lists are names with spaces between them.
type kubeType struct {
	name string
	// lasting are the fields that it has had since 1.19 or before, and later those that it has gained up to 1.35.
	lasting, later string
	// shallow marks a shape that projects also give to types of their own, with their own types inside: "limits" and
	// "requests" may each be a project's struct. Only the fields themselves are then taken to be Kubernetes'.
	shallow bool
}

// types are tried in order, so one whose fields include another's comes first.
var types = []kubeType{
	{
		name: "PodSpec",
		lasting: "activeDeadlineSeconds affinity automountServiceAccountToken containers dnsConfig dnsPolicy hostAliases " +
			"hostIPC hostNetwork hostPID hostname imagePullSecrets initContainers nodeName nodeSelector priority " +
			"priorityClassName readinessGates restartPolicy schedulerName securityContext serviceAccount " +
			"serviceAccountName subdomain terminationGracePeriodSeconds tolerations volumes",
		later: "enableServiceLinks ephemeralContainers hostUsers hostnameOverride os overhead preemptionPolicy " +
			"resourceClaims resources runtimeClassName schedulingGates setHostnameAsFQDN shareProcessNamespace " +
			"topologySpreadConstraints workloadRef",
	},
	{
		name: "Container",
		lasting: "args command env envFrom image imagePullPolicy lifecycle livenessProbe name ports readinessProbe " +
			"resources securityContext stdin stdinOnce terminationMessagePath terminationMessagePolicy tty " +
			"volumeDevices volumeMounts workingDir",
		later: "resizePolicy restartPolicy restartPolicyRules startupProbe targetContainerName",
	},
	{
		name: "Volume",
		lasting: "awsElasticBlockStore azureDisk azureFile cephfs cinder configMap downwardAPI emptyDir fc flexVolume " +
			"flocker gcePersistentDisk gitRepo glusterfs hostPath iscsi nfs persistentVolumeClaim photonPersistentDisk " +
			"portworxVolume projected quobyte rbd scaleIO secret storageos vsphereVolume",
		later: "csi ephemeral image name",
	},
	{name: "VolumeProjection", lasting: "configMap downwardAPI secret serviceAccountToken", later: "clusterTrustBundle podCertificate"},
	{name: "VolumeMount", lasting: "mountPath mountPropagation name readOnly subPath subPathExpr", later: "recursiveReadOnly"},
	{name: "EmptyDirVolumeSource", lasting: "medium sizeLimit", shallow: true},
	{
		name:    "PersistentVolumeClaimSpec",
		lasting: "accessModes dataSource resources selector storageClassName volumeMode volumeName",
		later:   "dataSourceRef volumeAttributesClassName",
	},
	{
		name:    "PersistentVolumeClaimStatus",
		lasting: "accessModes capacity conditions phase",
		later: "allocatedResourceStatuses allocatedResources currentVolumeAttributesClassName modifyVolumeStatus " +
			"resizeStatus",
	},
	{name: "EnvVar", lasting: "name value valueFrom", shallow: true},
	{name: "EnvVarSource", lasting: "configMapKeyRef fieldRef resourceFieldRef secretKeyRef", later: "fileKeyRef"},
	{name: "EnvFromSource", lasting: "configMapRef prefix secretRef"},
	{
		name:    "Probe",
		lasting: "exec failureThreshold httpGet initialDelaySeconds periodSeconds successThreshold tcpSocket timeoutSeconds",
		later:   "grpc terminationGracePeriodSeconds",
	},
	{name: "Lifecycle", lasting: "postStart preStop", later: "stopSignal", shallow: true},
	{name: "LifecycleHandler", lasting: "exec httpGet tcpSocket", later: "sleep"},
	{name: "ResourceRequirements", lasting: "limits requests", later: "claims", shallow: true},
	{
		name:    "PodSecurityContext",
		lasting: "fsGroup runAsGroup runAsNonRoot runAsUser seLinuxOptions supplementalGroups sysctls windowsOptions",
		later:   "appArmorProfile fsGroupChangePolicy seLinuxChangePolicy seccompProfile supplementalGroupsPolicy",
	},
	{
		name: "SecurityContext",
		lasting: "allowPrivilegeEscalation capabilities privileged procMount readOnlyRootFilesystem runAsGroup runAsNonRoot " +
			"runAsUser seLinuxOptions",
		later: "appArmorProfile seccompProfile windowsOptions",
	},
	{name: "PodDNSConfig", lasting: "nameservers options searches"},
	{name: "Affinity", lasting: "nodeAffinity podAffinity podAntiAffinity"},
	// NodeAffinity, PodAffinity and PodAntiAffinity have the same two fields.
	{name: "Affinity", lasting: "preferredDuringSchedulingIgnoredDuringExecution requiredDuringSchedulingIgnoredDuringExecution"},
	{
		name:    "PodAffinityTerm",
		lasting: "labelSelector namespaces topologyKey",
		later:   "matchLabelKeys mismatchLabelKeys namespaceSelector",
	},
	{name: "NodeSelectorTerm", lasting: "matchExpressions matchFields"},
	{name: "Toleration", lasting: "effect key operator tolerationSeconds value"},
	{
		name:    "TopologySpreadConstraint",
		lasting: "labelSelector maxSkew topologyKey whenUnsatisfiable",
		later:   "matchLabelKeys minDomains nodeAffinityPolicy nodeTaintsPolicy",
	},
	{name: "LabelSelector", lasting: "matchExpressions matchLabels"},
	// SecretKeySelector and ConfigMapKeySelector.
	{name: "KeySelector", lasting: "key name optional", shallow: true},
	{name: "ObjectReference", lasting: "apiVersion fieldPath kind name namespace resourceVersion uid"},
	{name: "Condition", lasting: "lastTransitionTime message observedGeneration reason status type", shallow: true},
	{
		name: "ServiceSpec",
		lasting: "clusterIP externalIPs externalName externalTrafficPolicy healthCheckNodePort loadBalancerIP " +
			"loadBalancerSourceRanges ports publishNotReadyAddresses selector sessionAffinity sessionAffinityConfig " +
			"type",
		later: "allocateLoadBalancerNodePorts clusterIPs internalTrafficPolicy ipFamilies ipFamilyPolicy " +
			"loadBalancerClass trafficDistribution",
	},
	{name: "ServicePort", lasting: "appProtocol name nodePort port protocol targetPort"},
	{
		name: "JobSpec",
		lasting: "activeDeadlineSeconds backoffLimit completions manualSelector parallelism selector template " +
			"ttlSecondsAfterFinished",
		later: "backoffLimitPerIndex completionMode managedBy maxFailedIndexes podFailurePolicy podReplacementPolicy " +
			"successPolicy suspend",
	},
	{
		name:    "DeploymentSpec",
		lasting: "minReadySeconds paused progressDeadlineSeconds replicas revisionHistoryLimit selector strategy template",
		shallow: true,
	},
	{
		name: "StatefulSetSpec",
		lasting: "podManagementPolicy replicas revisionHistoryLimit selector serviceName template updateStrategy " +
			"volumeClaimTemplates",
		later:   "minReadySeconds ordinals persistentVolumeClaimRetentionPolicy",
		shallow: true,
	},
	{name: "DeploymentStrategy", lasting: "rollingUpdate type", shallow: true},
	{name: "RollingUpdateDeployment", lasting: "maxSurge maxUnavailable", shallow: true},
	{name: "HPAScalingRules", lasting: "policies selectPolicy stabilizationWindowSeconds", later: "tolerance"},
	{name: "MetricSpec", lasting: "external object pods resource type", later: "containerResource"},
}
