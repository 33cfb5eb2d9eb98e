<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="props" tilewidth="46" tileheight="56" tilecount="4" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1" />
 <tile id="0">
  <image source="props/oak.png" width="46" height="56" />
 </tile>
 <tile id="1">
  <image source="props/cherry.png" width="46" height="56" />
 </tile>
 <tile id="2">
  <image source="props/pine.png" width="34" height="54" />
 </tile>
 <tile id="3">
  <image source="props/berries.png" width="22" height="20" />
 </tile>
</tileset>
