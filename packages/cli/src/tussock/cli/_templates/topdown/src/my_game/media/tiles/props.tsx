<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="92" tileheight="84" tilecount="13" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0">
  <image source="props/oak.png" width="46" height="56" />
 </tile>
 <tile id="1">
  <image source="props/cherry.png" width="46" height="56" />
 </tile>
 <tile id="2">
  <image source="props/maple.png" width="46" height="56" />
 </tile>
 <tile id="3">
  <image source="props/pine.png" width="34" height="54" />
 </tile>
 <tile id="4">
  <image source="props/bush.png" width="22" height="20" />
 </tile>
 <tile id="5">
  <image source="props/berries.png" width="22" height="20" />
 </tile>
 <tile id="6">
  <image source="props/boulder.png" width="20" height="18" />
 </tile>
 <tile id="7">
  <image source="props/fence_across.png" width="32" height="18" />
 </tile>
 <tile id="8">
  <image source="props/fence_down.png" width="8" height="30" />
 </tile>
 <tile id="9">
  <image source="props/fence_corner.png" width="32" height="30" />
 </tile>
 <tile id="10">
  <image source="props/fence_post.png" width="8" height="18" />
 </tile>
 <tile id="11">
  <image source="props/cottage.png" width="92" height="84" />
 </tile>
 <tile id="12" type="Star">
  <image source="props/star.png" width="13" height="12" />
 </tile>
</tileset>
