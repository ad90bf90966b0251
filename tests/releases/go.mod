module crd-playground/releases

go 1.26.0
