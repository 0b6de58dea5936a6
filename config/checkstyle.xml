<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="500"/>
  </module>
  <module name="TreeWalker">
    <module name="ImportControl">
      <property name="file" value="${config}/import-control.xml"/>
      <property name="path" value="[\\/]src[\\/]main[\\/]"/>
    </module>
    <module name="AvoidStarImport"/>
    <module name="CyclomaticComplexity">
      <property name="max" value="12"/>
      <property name="switchBlockAsSingleDecisionPoint" value="true"/>
    </module>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="MethodLength">
      <property name="max" value="80"/>
    </module>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="ParameterNumber"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="TypeName"/>
  </module>
</module>
