xof 0303txt 0032

Frame Sail {
  FrameTransformMatrix {
    1,0,0,0,
    0,1,0,0,
    0,0,1,0,
    0,0,3,1;;
  }
  Mesh Cloth {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
    MeshTextureCoords { 3; 0;1;, 0;0;, 1;1;; }
    MeshMaterialList {
      1; 1; 0;;
      Material Green { 0;1;0;1;; 10; 0;0;0;; 0;0;0;; }
    }
  }
}
