//! The API server: routes and the request pipeline.
