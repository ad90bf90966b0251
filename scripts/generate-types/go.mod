module crd-playground/generate-types

go 1.22
