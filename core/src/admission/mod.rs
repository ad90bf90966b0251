//! What may still change or refuse a valid write: policies, webhooks and quota.
