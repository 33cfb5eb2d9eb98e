<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="scenery" tilewidth="84" tileheight="88" tilecount="6" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0">
  <image source="scenery/oak.png" width="80" height="88" />
 </tile>
 <tile id="1">
  <image source="scenery/maple.png" width="80" height="88" />
 </tile>
 <tile id="2">
  <image source="scenery/cottage.png" width="84" height="72" />
 </tile>
 <tile id="3">
  <image source="scenery/fence.png" width="32" height="13" />
 </tile>
 <tile id="4">
  <image source="scenery/post.png" width="6" height="19" />
 </tile>
 <tile id="5">
  <image source="scenery/window.png" width="20" height="36" />
 </tile>
</tileset>
