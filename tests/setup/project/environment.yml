channels:
  - conda-forge
dependencies:
  # A heading
  - one=1
  - two=2.0  # A remark
