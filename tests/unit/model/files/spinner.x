xof 0303txt 0032
AnimTicksPerSecond {
  10;
}
Frame Base {
  FrameTransformMatrix {
    1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;
  }
  Frame Blade {
    FrameTransformMatrix {
      1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;;
    }
    Mesh {
      3;
      0;0;0;, 1;0;0;, 0;1;0;;
      1;
      3;0,2,1;;
    }
  }
}
AnimationSet Spin {
  Animation {
    { Blade }
    AnimationKey {
      0;
      2;
      0;4;1,0,0,0;;,
      10;4;0.707107,0,0.707107,0;;;
    }
    AnimationKey {
      2;
      2;
      0;3;0,1,0;;,
      10;3;0,2,1;;;
    }
  }
}
